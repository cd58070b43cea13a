"""What the table in use predicts, for those who need it before the task's controls are drawn."""

from core.tables.columns import default_target, starts_with_classes, target_options

from . import tables
from .settings.task import KIND, TARGET


def kind() -> str:
    """The kind of task that was chosen, or else the one that the last usable column fits."""
    source = tables.source()
    classes = starts_with_classes(source.columns, len(source.table.frame))
    return KIND.get(default="class" if classes else "number")


def target(kind: str) -> str | None:
    """The target that was chosen for this kind of task, or else the last column that fits."""
    source, classify = tables.source(), kind == "class"
    last = default_target(source.columns, len(source.table.frame), classify=classify)
    if last is None:
        return None
    return TARGET[kind].among(target_options(source.columns, classify=classify), default=last)
