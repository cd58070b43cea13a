import io
import json
import tracemalloc
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError
from core.limits import MB, Limits
from ui.state.project_file import Project, StoredFile, is_project, pack, unpack

PROJECT = Project(StoredFile("a.csv", b"a,b\n1,2\n" * 20), None, {"folds": 3})
FILES = st.builds(
    StoredFile, st.text(), st.binary(), st.none() | st.text(), st.tuples(st.just("zh-TW"))
)
VALUES = st.integers(-(2**53), 2**53) | st.text() | st.booleans() | st.lists(st.text())


def repacked(method=zipfile.ZIP_DEFLATED, table=PROJECT.table.data, **manifest):
    with zipfile.ZipFile(io.BytesIO(pack(PROJECT))) as original:
        changed = json.loads(original.read("project.json")) | manifest
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr("project.json", json.dumps(changed))
        archive.writestr("table", table)
    return packed.getvalue()


@given(st.builds(Project, FILES, st.none() | FILES, st.dictionaries(st.text(), VALUES)))
def test_a_project_comes_back_whole(project):
    assert is_project("renamed.zip", pack(project))
    assert unpack("p", pack(project), Limits()) == project


def test_no_damage_crashes_or_changes_a_project():
    data = pack(PROJECT)
    cut = [data[:end] for end in range(len(data))]
    flipped = [data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :] for at in range(len(data))]
    for damaged in cut + flipped:
        with suppress(InputError):
            assert unpack("p", damaged, Limits()) == PROJECT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (repacked(version=2, table=b"", layout="unknown"), "newer"),
        (repacked(choices=[]), "damaged"),
        (repacked(test={"name": "t.csv", "sheet": None, "languages": []}), "damaged"),
        (repacked(zipfile.ZIP_BZIP2), "damaged"),
    ],
    ids=["newer", "wrong type", "absent member", "unbounded method"],
)
def test_a_file_that_cannot_be_opened_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        unpack("p", data, Limits())


def test_the_limit_holds_before_anything_is_unpacked():
    honest = repacked(table=bytes(20 * MB))
    lying = honest.replace((20 * MB).to_bytes(4, "little"), (100).to_bytes(4, "little"))
    for data, cause in [(honest, "20.0 MB"), (lying, "damaged")]:
        tracemalloc.start()
        with pytest.raises(InputError, match=cause):
            unpack("p", data, Limits(file_bytes=MB))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < MB
