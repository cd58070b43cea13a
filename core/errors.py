"""The one exception that Foldwise raises on purpose."""


class InputError(ValueError):
    """A fault of the input. The message names the cause and the way out."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message  # unlike str(error), it can still be translated
