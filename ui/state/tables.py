"""Which table the pages work on."""

from dataclasses import dataclass

from core import read_table

from . import book, cache, course, files, opening, other_files, session
from .choices import Choices, Values
from .examples import EXAMPLES, Example
from .project_file import Project
from .settings.generated import NOISE, ROWS
from .settings.reading import FILE_NAME
from .settings.session import TABLE, UPLOADED_TABLE, YOURS
from .source import Source

BOOK = "book"


@dataclass
class InUse:
    key: str = TABLE.default  # an example's, or YOURS
    book: Source | None = None  # once it has been downloaded


def examples() -> dict[str, Example]:
    return course.examples() | EXAMPLES


def picked() -> str:
    """An example's key, YOURS, or whatever else a link named.

    The book is not in use until it has been downloaded.
    """
    return TABLE.get() or TABLE.default


def is_unknown() -> bool:
    return picked() != YOURS and picked() not in examples()


def picked_choices() -> Choices:
    return session.current().choices_of(UPLOADED_TABLE.get() if picked() == YOURS else picked())


def awaits_upload() -> bool:
    """The session that held the file has ended, or this link was made in another one."""
    return picked() == YOURS and files.own() is None


def awaited_name() -> str | None:
    return FILE_NAME.read(picked_choices())


def awaits_book() -> bool:
    return picked() == BOOK and session.kept(InUse).book is None


def download_book() -> None:
    table = read_table(book.download(), "player_stats.csv")
    session.kept(InUse).book = Source.of(BOOK, EXAMPLES[BOOK].name, table, public=True)


def use_picked() -> None:
    """From here on, `source` and the settings are the picked table's."""
    in_use, own = session.kept(InUse), files.own()
    if not awaits_book() and not is_unknown():
        in_use.key = picked()
    elif in_use.key == YOURS and own is None:
        in_use.key = files.held().last_example
    if in_use.key == YOURS:
        _switch_to(own.source_table if own else UPLOADED_TABLE.get(), {})
    else:
        files.held().last_example = in_use.key
        _switch_to(in_use.key, examples()[in_use.key].presets)
        project, slot = course_project(), other_files.current().test
        if project and project.test and slot.file is None:
            slot.file = opening.as_upload(project.test)


def course_project() -> Project | None:
    """The project behind the table in use, if that is one of a course's."""
    example = examples().get(session.kept(InUse).key)
    return example.project if example else None


def has_the_courses_test_file() -> bool:
    project, file = course_project(), other_files.current().test.file
    return bool(project and project.test and file and file.data is project.test.data)


def is_generated() -> bool:
    example = EXAMPLES.get(session.kept(InUse).key)
    return example is not None and example.generated


def source() -> Source:
    """The table in use."""
    in_use, own = session.kept(InUse), files.own()
    if in_use.key == YOURS and own and own.source:
        return own.source
    if in_use.key == BOOK and in_use.book:
        return in_use.book
    size = (ROWS.get(), NOISE.get()) if is_generated() else ()
    return cache.shared(_load, in_use.key, *size)


def _switch_to(table: str, presets: Values) -> None:
    now = session.current()
    now.table_in_use = table
    now.presets = presets


def _load(key: str, *size: float) -> Source:
    example = examples()[key]
    assert example.load
    return Source.of(f"{key}{size}", example.name, example.load(*size), public=True)
