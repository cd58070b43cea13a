"""Opening a project: its upload becomes its table, and its choices follow once that is read."""

from dataclasses import dataclass, field

from core import InputError

from ..host import memory
from . import project_file, session
from .choices import Choices, Values
from .project_file import Project, StoredFile
from .settings.reading import overrides
from .settings.session import UPLOADED_TABLE
from .uploads import Upload


@dataclass
class Opened:
    """By table. The tab may hold choices from an earlier session, which arrive a little later."""

    exact: set[str] = field(default_factory=set)  # these are as saved, whatever the tab holds
    stand_ins: dict[str, Values] = field(default_factory=dict)  # these give way to the tab's


def unpack(file: Upload) -> Project | None:
    """None if it is no project, or a damaged one, which then gets its error."""
    if file.source or not project_file.is_project(file.name, file.data):
        return None
    try:
        return project_file.unpack(file.name, file.data, memory.limits())
    except InputError as fault:
        file.error = fault.message
        return None


def as_upload(stored: StoredFile) -> Upload:
    file = Upload(stored.name, stored.data, stored.sheet)
    file.languages = list(stored.languages)
    return file


def as_stored(file: Upload) -> StoredFile:
    return StoredFile(file.name, file.data, file.sheet, tuple(file.languages))


def try_reading(file: Upload, project: Project) -> bool:
    """Without touching the session's choices, which may be for these same bytes."""
    file.read(overrides(Choices("", project.choices)))
    return file.source is not None


def take_choices(file: Upload, project: Project, *, is_launched: bool) -> None:
    """A reload of `foldwise my.foldwise` carries on, and does not go back to what was saved."""
    choices, opened = file.choices, session.kept(Opened)
    if is_launched and UPLOADED_TABLE.get() == choices.table:
        opened.stand_ins[choices.table] = project.choices
        choices.values = project.choices | choices.values
    else:
        opened.exact.add(choices.table)
        choices.values = dict(project.choices)
    UPLOADED_TABLE.put(choices.table)


def restore(earlier: Choices) -> None:
    """Take in what the tab holds from an earlier session, beneath what was chosen in this one."""
    opened = session.kept(Opened)
    if earlier.table not in opened.exact:
        choices = session.current().choices_of(earlier.table)
        saved = opened.stand_ins.get(earlier.table, {})
        chosen = {key: value for key, value in choices.values.items() if saved.get(key) != value}
        choices.values = earlier.values | chosen
