"""The .foldwise format: a zip of a table, its test file and JSON. docs/projects.md defines it.

Every later release must open what this one writes. To change the meaning of a field or of a
setting's key, raise VERSION and migrate in `_manifest`.
"""

import io
import zlib
from dataclasses import dataclass, field
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from core import InputError
from core.limits import MB, Limits
from core.text import _
from core.wording import quoted

from .choices import Values

SUFFIX = ".foldwise"
VERSION = 1
MANIFEST, TABLE, TEST = "project.json", "table", "test"
MANIFEST_BYTES = 5 * MB
FIRST_NAME_AT = 30  # in a zip, after the first member's header
# What the zip and JSON readers raise on bytes that are cut short, changed or encrypted.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OverflowError)


@dataclass(frozen=True)
class StoredFile:
    """A file as it was uploaded, with what decided its reading besides the overrides."""

    name: str
    data: bytes = field(repr=False)
    sheet: str | None = None
    languages: tuple[str, ...] = ()


@dataclass(frozen=True)
class Project:
    table: StoredFile
    test: StoredFile | None
    choices: Values


class _Versioned(msgspec.Struct):
    version: int


class _FileEntry(msgspec.Struct):
    name: str
    sheet: str | None
    languages: tuple[str, ...]


class _Manifest(_Versioned):
    table: _FileEntry
    test: _FileEntry | None
    choices: dict[str, object]


def is_project(name: str, data: bytes) -> bool:
    """By its content; or by its name, so that a damaged one is called what it is."""
    return data.startswith(MANIFEST.encode(), FIRST_NAME_AT) or name.lower().endswith(SUFFIX)


def pack(project: Project) -> bytes:
    test = _entry(project.test) if project.test else None
    manifest = _Manifest(VERSION, _entry(project.table), test, project.choices)
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        archive.writestr(TABLE, project.table.data)
        if project.test:
            archive.writestr(TEST, project.test.data)
    return packed.getvalue()


def unpack(name: str, data: bytes, limits: Limits) -> Project:
    """In memory. Each file in it may be as large as an upload."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:

            def stored(entry: _FileEntry, member: str) -> StoredFile:
                content = _member(archive, member, limits.file_bytes, name)
                return StoredFile(entry.name, content, entry.sheet, entry.languages)

            manifest = _manifest(_member(archive, MANIFEST, MANIFEST_BYTES, name), name)
            test = stored(manifest.test, TEST) if manifest.test else None
            return Project(stored(manifest.table, TABLE), test, manifest.choices)
    except InputError:
        raise
    except (*DAMAGE, msgspec.DecodeError) as error:
        message = _(
            "{file} is damaged, or is no Foldwise project. Save the project again, or upload its "
            "table.",
            file=quoted(name),
        )
        raise InputError(message) from error


def _entry(file: StoredFile) -> _FileEntry:
    return _FileEntry(file.name, file.sheet, file.languages)


def _manifest(text: bytes, name: str) -> _Manifest:
    version = msgspec.json.decode(text, type=_Versioned).version
    if version > VERSION:
        raise InputError(
            _(
                "{file} was saved by a newer Foldwise: its format is version {version}, and this "
                "one reads up to {known}. Update Foldwise to open it.",
                file=quoted(name),
                version=version,
                known=VERSION,
            )
        )
    return msgspec.json.decode(text, type=_Manifest)


def _member(archive: ZipFile, member: str, most_bytes: int, name: str) -> bytes:
    info = archive.getinfo(member)
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile("Other methods unpack without a bound on their memory.")
    if info.file_size > most_bytes:
        raise InputError(
            _(
                "A file inside {file} unpacks to {size:,.1f} MB, and the limit is {limit:,g} MB. "
                "Open the project on a machine with more memory.",
                file=quoted(name),
                size=info.file_size / MB,
                limit=most_bytes / MB,
            )
        )
    with archive.open(info) as file:
        return file.read(info.file_size + 1)  # a size that lies then fails the checksum
