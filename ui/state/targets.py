"""What the table in use predicts, for those who need it before the task's controls are drawn."""

from core.tables.columns import TaskKind
from core.tables.targets import default_kind, default_target, target_options

from . import tables
from .settings.task import KIND, TARGET


def kind() -> TaskKind:
    """The kind of task that was chosen, or else the one that the likeliest target calls for."""
    chosen = KIND.get(default=default_kind(tables.source().columns))
    return "class" if chosen == "class" else "number"


def target(kind: TaskKind) -> str | None:
    """The target that was chosen for this kind of task, or else the guess."""
    columns = tables.source().columns
    guess = default_target(columns, kind)
    if guess is None:
        return None
    return TARGET[kind].among(target_options(columns, kind), default=guess)


def is_guess(kind: TaskKind) -> bool:
    """An example is made for its targets."""
    source = tables.source()
    return not source.public and TARGET[kind].get() not in target_options(source.columns, kind)
