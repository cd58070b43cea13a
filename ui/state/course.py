"""A teacher's project files, as examples that everyone shares and nobody can change."""

import os
from functools import cache, partial
from pathlib import Path

from core import InputError, Table, read_table

from ..host import memory
from . import project_file
from .choices import Choices
from .examples import DATA, EXAMPLES, Example
from .project_file import Project
from .settings.project import RECORD_KEYS, TITLE
from .settings.reading import overrides
from .settings.session import YOURS


def examples() -> dict[str, Example]:
    """By the key that links use, which is the file's name without its ending."""
    return _in_folder(Path(os.environ.get("FOLDWISE_COURSE") or DATA / "course"))


@cache
def _in_folder(folder: Path) -> dict[str, Example]:
    found = {}
    for path in sorted(folder.glob(f"*{project_file.SUFFIX}")):
        is_taken = path.stem in (*EXAMPLES, YOURS)
        found[f"course-{path.stem}" if is_taken else path.stem] = _example(path)
    return found


def _example(path: Path) -> Example:
    """A file that cannot be opened is still listed, and says why when it is picked."""
    try:
        project = project_file.unpack(path.name, path.read_bytes(), memory.limits())
    except InputError as fault:
        return Example(path.stem, partial(_refuse, fault.message))
    presets = {key: value for key, value in project.choices.items() if key not in RECORD_KEYS}
    title = TITLE.read(Choices("", presets)) or path.stem
    return Example(title, partial(_read, project), presets, project=project)


def _refuse(message: str) -> Table:
    raise InputError(message)


def _read(project: Project) -> Table:
    stored, options = project.table, overrides(Choices("", project.choices))
    options |= {"sheet": stored.sheet, "languages": stored.languages}
    return read_table(stored.data, stored.name, limits=memory.limits(), **options)
