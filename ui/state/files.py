"""Which of the user's tables the session holds, as they come and go in the uploader."""

from dataclasses import dataclass, field

from ..host import internals
from . import cache, opening, other_files, project_file, session, uploads
from .choices import Choices
from .project_file import Project
from .settings.reading import FILE_NAME
from .settings.session import TABLE, UPLOADED_TABLE, YOURS
from .source import fingerprint
from .uploads import Upload


@dataclass(frozen=True)
class Removed:
    """Replacing a file removes it first, so it is kept until its successor proves readable."""

    file: Upload
    was_in_use: bool


@dataclass
class Files:
    launched: Upload | None = field(default_factory=uploads.named_at_launch)
    launched_id: str = ""
    given: Upload | None = None  # what the uploader holds: a table, or a project
    project: Project | None = None  # that project, until its table has been read
    offered: Upload | None = None  # the given table, whether or not it could be read
    own: Upload | None = None  # the last that could
    removed: Removed | None = None
    has_started: bool = False
    were_let_go: bool = False  # until the user's next step
    cached: str = ""  # the key of the source that the session's cached results are from
    last_example: str = TABLE.default  # what is in use again once the user's file is removed


def held() -> Files:
    return session.kept(Files)


def offered() -> Upload | None:
    return held().offered


def own() -> Upload | None:
    return held().own


def uploaded_tables() -> dict[str, Choices]:
    """The choices of every upload that the session has seen, the oldest first."""
    tables = session.current().tables
    return {table: choices for table, choices in tables.items() if FILE_NAME.read(choices)}


def receive(file: Upload | None) -> None:
    """Take in what the uploader holds on this run. A bad file does not displace a good one."""
    files = held()
    file = file or _launched(files)
    if file is not files.given:
        _offer(files, file)
    if offered := files.offered:
        _read(files, offered)
        if offered.source and offered is not files.own:
            _adopt(offered, use=not _yields_to_an_example(files))
        elif offered.source is None and files.removed:
            _adopt(files.removed.file, use=files.removed.was_in_use)
    files.has_started = True
    _keep_in_step(files)


def remove_own() -> None:
    files = held()
    if TABLE.get() == YOURS:
        TABLE.put(files.last_example)
    files.own = None


def let_go() -> None:
    """Free every file of this user's. Their choices stay."""
    files = held()
    files.launched = files.given = files.offered = files.own = None
    files.project = files.removed = None
    files.were_let_go = True
    other_files.release_all()
    session.current().empty_the_uploaders()
    internals.drop_uploads()


def release_removed() -> None:
    """The user has gone on without it, so it was not being replaced."""
    other_files.release_removed()
    files = held()
    files.were_let_go = False
    if files.removed:
        files.removed = None
        _release_other_files(files)


def _launched(files: Files) -> Upload | None:
    """The launch file does not stand in for another file that the page is waiting for."""
    awaited = UPLOADED_TABLE.get() if files.given is None and TABLE.get() == YOURS else ""
    if files.launched and awaited and not awaited.startswith(_launched_id(files)):
        return None
    return files.launched


def _launched_id(files: Files) -> str:
    """That of the launch file's table."""
    if files.launched is None:
        return ""
    if not files.launched_id:
        project = opening.unpack(files.launched)
        files.launched_id = fingerprint(project.table.data if project else files.launched.data)
    return files.launched_id


def _yields_to_an_example(files: Files) -> bool:
    """A link that names an example opens it, even beside a launch file."""
    is_opening = files.given is files.launched and not files.has_started
    return is_opening and TABLE.is_chosen() and TABLE.get() != YOURS


def _offer(files: Files, file: Upload | None) -> None:
    if files.own and files.own is files.offered:
        files.removed = files.removed or Removed(files.own, TABLE.get() == YOURS)
        remove_own()
    session.current().renew_widgets()
    files.project = opening.unpack(file) if file else None
    files.offered = opening.as_upload(files.project.table) if files.project else file
    files.given = file
    files.were_let_go = False


def _read(files: Files, file: Upload) -> None:
    if project := files.project:
        if not opening.try_reading(file, project):
            return
        opening.take_choices(file, project, is_launched=files.given is files.launched)
        test = opening.as_upload(project.test) if project.test else None
        other_files.of(file.choices.table).test = other_files.Slot(test)
        files.project = None
    elif file is files.given and project_file.is_project(file.name, file.data):
        return  # it could not be unpacked, and has its error
    if not file.sheets:  # they are known only once the file has been read
        file.read_as_chosen()
    file.open_sheet_of(UPLOADED_TABLE.get())
    file.read_as_chosen()


def _adopt(file: Upload, *, use: bool) -> None:
    files = held()
    if use:
        TABLE.put(YOURS)
    session.current().renew_widgets()
    files.own = file
    if files.given is not files.launched:
        files.removed = None
        _release_other_files(files)


def _release_other_files(files: Files) -> None:
    """Those of tables that are gone. Their choices stay, in case the file is given again."""
    own_id = files.own.content_id if files.own else ""
    present = tuple(filter(None, (own_id, _launched_id(files))))
    for table in uploaded_tables():
        if not table.startswith(present):
            other_files.release(table)


def _keep_in_step(files: Files) -> None:
    session.current().table_in_uploader = files.offered.choices.table if files.offered else ""
    if files.own:
        UPLOADED_TABLE.put(files.own.choices.table)
    key = files.own.source.key if files.own and files.own.source else ""
    if key != files.cached:
        cache.clear_own()
        files.cached = key
