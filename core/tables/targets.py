"""The guess at what a new table is meant to predict."""

from statistics import median

from .columns import Column, TaskKind, name_words

# Names that mark a target, the surest first. "class" may as well be a passenger's.
TARGET_NAMES = (
    {"target", "目標"},
    {"label", "outcome", "response", "標籤"},
    {"survived", "churn", "churned", "attrition", "exited", "fraud", "diagnosis"},
    {"class", "類別"},
    {"y"},
)
NAME_FILLERS = {"is", "has", "the", "true", "variable", "var", "value", "column", "id", "flag"}
REMARK_WORDS = {"remark", "remarks", "comment", "comments", "note", "notes", "memo", "備註"}
REMARK_WORDS |= {"description", "feedback", "bemerkung", "kommentar"}
CALENDAR_WORDS = {"year", "quarter", "month", "week", "weekday", "day", "hour"}
FEWEST_ROWS = 20
MANY_CLASSES = 20
FEWEST_ROWS_A_CLASS = 3


def target_options(columns: dict[str, Column], kind: TaskKind) -> list[str]:
    """Every column that can be predicted. Any number can be cut into two classes."""
    kinds = ("number", "category") if kind == "class" else ("number",)
    return [name for name, column in columns.items() if column.kind in kinds]


def default_target(columns: dict[str, Column], kind: TaskKind) -> str | None:
    """Of the likely columns that fit the task, the one so named, or else the last."""

    def merit(name: str) -> tuple[int, ...]:
        column = columns[name]
        fits = column.classes if kind == "class" else column.task_kind == "number"
        usable, filled, likely, named = _promise(column, columns)
        return usable, filled, likely, fits, named, column.kind == "number" and not fits

    return max(reversed(target_options(columns, kind)), key=merit, default=None)


def default_kind(columns: dict[str, Column]) -> TaskKind:
    """The kind of task that the likeliest target calls for."""
    fitting = [column for column in columns.values() if column.classes or column.amounts]
    if not fitting:
        return "class"
    return max(reversed(fitting), key=lambda column: _promise(column, columns)).task_kind


def _promise(column: Column, columns: dict[str, Column]) -> tuple[bool, bool, bool, int]:
    filled = column.known >= min(FEWEST_ROWS, (column.known + column.missing) / 2)
    named = _name_rank(column.name, columns)
    return not column.unusable, filled, bool(named) or not _is_unlikely(column), named


def _name_rank(name: str, columns: dict[str, Column]) -> int:
    words = [word for word in name_words(name) if word not in NAME_FILLERS]
    if words == ["y"] and _is_coordinate(name, columns):
        return 0
    for place, names in enumerate(TARGET_NAMES):
        if words and set(words) <= set().union(*TARGET_NAMES) and names & set(words):
            return len(TARGET_NAMES) - place
    # "price target" is one too, but "target audience" is none.
    return 1 if words[-1:] in (["target"], ["label"], ["outcome"]) else 0


def _is_coordinate(name: str, columns: dict[str, Column]) -> bool:
    """A y is one if a z follows it, or if it follows an x and is not the last column."""
    names = [other.casefold() for other in columns]
    place = list(columns).index(name)
    before, after = names[:place][-1:], names[place + 1 :][:1]
    return after == ["z"] or (before == ["x"] and bool(after))


def _is_unlikely(column: Column) -> bool:
    """Remarks, times, a column that is mostly blank, and labels that are many or seldom recur."""
    if column.missing > column.known or column.is_time:
        return True
    words = set(name_words(column.name)) - {"number", "name"}
    if words and words <= CALENDAR_WORDS:
        return True
    if column.kind != "category":
        return False
    if not column.values or REMARK_WORDS & words:
        return True
    return len(column.values) > MANY_CLASSES or median(column.counts) < FEWEST_ROWS_A_CLASS
