from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rushing_place.errors import UserError
from rushing_place.scene.thumbnails.batch import Batch, models_in
from rushing_place.scene.thumbnails.file_names import distinct_names, folded, safe_name
from rushing_place.scene.thumbnails.style import Style


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("Cube.001", "Cube.001"),
        ("木箱 {1} #2", "木箱 {1} #2"),
        ("../../up", "_.._up"),
        ("C:\\boot", "C__boot"),
        ("..", "icon"),
        ("aux", "aux_"),
        ("COM1.old", "COM1_.old"),
        ("console", "console"),
        ("two\nlines. ", "two_lines"),
        ("cafe\u0301", "caf\u00e9"),
        ("caf\udce9", "caf_"),
        ("箱" * 200, "箱" * 40),
    ],
    ids=ascii,
)
def test_names_are_safe(name, safe):
    assert safe_name(name) == safe


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.text("aA-2./\\: e\u0301\u00e9ıI", max_size=3), max_size=12))
def test_no_names_collide_or_leave_the_folder(wanted):
    names = distinct_names([[each] for each in wanted])
    assert len(set(map(folded, names))) == len(wanted)
    for name in names:
        assert PureWindowsPath(name).name == PurePosixPath(name).name == name
        assert not name.startswith(".")


def test_files_of_one_name_are_told_apart_by_kind_or_folder(tmp_path):
    expected = {
        "crate.fbx": "crate-fbx",
        "Crate.obj": "Crate-obj-2",
        "crate-obj.glb": "crate-obj",
        "inn/door.glb": "inn-door",
        "keep/door.glb": "keep-door",
    }
    for name in (*expected, "._crate.fbx", ".git/old.obj", "door.blend1"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    batch = Batch(models_in([tmp_path, tmp_path / "crate.fbx"]), tmp_path / "icons", Style())
    found = {subject.label: target.stem for subject, target in batch.waiting}
    assert found == {str(tmp_path / name): icon for name, icon in expected.items()}


def test_a_blender_that_fails_between_icons_ends_the_batch(tmp_path):
    batch = Batch(models_in([tmp_path / "a.obj"]), tmp_path, Style())
    with pytest.raises(UserError, match="no start"):
        batch.interrupted(UserError("no start"))
