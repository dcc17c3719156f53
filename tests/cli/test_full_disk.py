"""A write that runs out of room. A limit on the size of files stands in for a full disk."""

from fractions import Fraction

import numpy as np
import pytest
from footage_files import flat
from little_room import room_for

from rushing_place import preset_files
from rushing_place.cli.footage.image_writing import FORMATS, write_image
from rushing_place.cli.footage.video import FOR_PLAYERS, LOSSLESS, writing_video
from rushing_place.errors import UserError
from rushing_place.files import writable_folder
from rushing_place.scene.thumbnails.icon_files import write_icon

NOISE = np.random.default_rng(1).integers(0, 256, (3, 64, 64, 3), np.uint8)


def write_video(path):
    encoding = LOSSLESS if path.suffix == ".mov" else FOR_PLAYERS
    with writing_video(path, Fraction(24), encoding=encoding) as video:
        for picture in NOISE:
            video.add(picture)


WRITERS = {
    **{f"a{suffix}": lambda path: write_image(path, NOISE[0]) for suffix in FORMATS},
    **{f"a{suffix}": write_video for suffix in (".mp4", ".mov", ".mkv")},
    "a.toml": lambda path: preset_files.write(path, {"name": "long " * 99}),
    "icon.png": lambda path: write_icon(bytes(999), path),
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", WRITERS)
def test_wherever_the_room_runs_out_the_earlier_file_stays(tmp_path, name):
    target = tmp_path / name
    WRITERS[name](target)
    size = target.stat().st_size
    target.write_text("earlier")
    for room in [*range(0, size, size // 9), size - 20, size - 1]:
        with pytest.raises(UserError, match=rf"^Cannot write .*{name}: .*\.$"), room_for(room):
            WRITERS[name](target)
        assert contents(tmp_path) == {target: b"earlier"}


def test_a_full_folder_is_refused_before_any_work(tmp_path):
    with pytest.raises(UserError, match="Cannot write in"), room_for(0):
        writable_folder(tmp_path)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("room", [100, 6000])
def test_kernels_that_found_no_room_do_not_spoil_the_next_run(command, tmp_path, room):
    flat(tmp_path / "a.png", 99)
    stylize, cache = ["stylize", "a.png", "--look", "two-tone", "-o", "b.png"], tmp_path / "cache"
    error = command.fails(*stylize, room=room, RUSHING_PLACE_CACHE=cache)
    assert "Cannot write" in error and "kernels" in error
    assert {path.suffix for path in contents(cache)} <= {".py", ".nbi"}
    command.succeeds(*stylize, RUSHING_PLACE_CACHE=cache)
    # A cache may be shared, so its files are as open as any others.
    assert {path.stat().st_mode for path in contents(cache)} == {
        (tmp_path / "a.png").stat().st_mode
    }


def test_a_zip_that_does_not_fit_leaves_the_earlier_one(command, profile, tmp_path):
    (tmp_path / "a.zip").write_text("earlier")
    assert "Cannot write a.zip" in command.fails("build", "-o", "a.zip", room=50_000)
    assert contents(tmp_path) == {tmp_path / "a.zip": b"earlier"}


def test_a_job_that_does_not_fit_leaves_the_earlier_one(command, shots, tmp_path):
    job = ["job", shots / "plain.blend", "--frames", "1-999", "--chunk", "1", "-o", "a.yaml"]
    (tmp_path / "a.yaml").write_text("jobtemplate-2023-09")
    assert "Cannot write a.yaml" in command.fails(*job, room=6000)
    assert contents(tmp_path) == {tmp_path / "a.yaml": b"jobtemplate-2023-09"}


def test_a_frame_that_does_not_fit_is_not_delivered(command, shots, tmp_path):
    render = ["render", shots / "plain.blend", "--size", "400x400", "--frames", "1", "-o", "."]
    assert "Cannot write" in command.fails(*render, room=20_000)
    assert contents(tmp_path) == {}


def test_a_fixed_copy_that_does_not_fit_is_removed(command, shots, tmp_path):
    error = command.fails("check", shots / "plain.blend", "--fix", "a.blend", room=50_000)
    assert "a.blend: it was cut short" in error
    assert contents(tmp_path) == {}


def test_a_demo_that_does_not_fit_leaves_the_earlier_one(command, profile, tmp_path):
    (tmp_path / "kitchen").mkdir()
    shot = tmp_path / "kitchen/kitchen.blend"
    shot.write_text("earlier")
    assert "Cannot write" in command.fails("demo", "kitchen", "-o", ".", room=100_000)
    assert shot.exists() and set(contents(tmp_path).values()) == {b"earlier"}


def test_an_icon_that_does_not_fit_leaves_the_earlier_one(command, profile, tmp_path):
    (tmp_path / "a.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    (tmp_path / "a.png").write_text("earlier")
    before = contents(tmp_path)
    icon = ["thumbnails", "a.obj", "-o", ".", "--samples", 1, "--replace"]
    process = command.start(*icon, room=6000)
    assert "Failed: a.obj: Cannot write" in process.communicate()[0] and process.returncode == 1
    assert contents(tmp_path) == before
