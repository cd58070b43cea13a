"""The one exception that Foldwise raises on purpose."""


class InputError(ValueError):
    """A fault of the input. The message names the cause and the way out."""
