"""What counts as a finished frame, and what becomes of files that do not."""

import io
import shutil
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin

from rushing_place.cli.options import frames_text, parse_frames
from rushing_place.cli.rendering.fingerprint import Fingerprint
from rushing_place.cli.rendering.folder import OutputFolder
from rushing_place.cli.rendering.stamps import read_stamp, stamped_png
from rushing_place.errors import UserError

REQUEST = {"look": "halftone", "settings": (), "fit": False, "frames": None, "samples": None}
OURS, THEIRS = "a" * 32, "b" * 32


def png():
    file, texts = io.BytesIO(), PngImagePlugin.PngInfo()
    texts.add_text("File", "/home/private/shot.blend")
    Image.new("RGB", (4, 4), "red").save(file, "PNG", pnginfo=texts)
    return file.getvalue()


def deliver(folder, number, passes=None):
    rendered = folder.path / "rendered"
    rendered.write_bytes(png())
    return folder.deliver(number, {"path": rendered, "passes": passes}, Fraction(24))


def fingerprint(folder, machine="5.2", **changes):
    found = Fingerprint(folder / "shot.blend", REQUEST | changes)
    found.add([("wall", folder / "wall.png"), ("props", folder / "props.blend")], {"is": machine})
    return found


@pytest.fixture
def inputs(tmp_path):
    for name in ("shot.blend", "props.blend", "wall.png"):
        (tmp_path / name).write_text("one")
    return tmp_path


def test_all_that_alters_a_picture_alters_the_fingerprint(inputs):
    changes = [{}, {"look": None}, {"look": "stipple"}, {"samples": 3}, {"fit": True}]
    changes += [{"settings": ["halftone.ink=#102030"]}, {"machine": "5.3"}]
    texts = [fingerprint(inputs, **change).text for change in changes]
    assert fingerprint(inputs, frames=[7]).text == texts[0]
    for path in list(inputs.iterdir()):
        path.write_text("two")
        texts.append(fingerprint(inputs).text)
    assert len(set(texts)) == len(texts)


def test_a_preset_counts_by_its_values(inputs):
    def with_preset(name, density):
        text = f'format = 1\n[[effect]]\ntype = "halftone"\ndensity = {density}'
        (inputs / name).write_text(text)
        return fingerprint(inputs, look=str(inputs / name)).text

    assert with_preset("a.toml", 50) == with_preset("b.toml", 50) != with_preset("a.toml", 60)


def test_a_render_outlasts_saving_the_shot_but_not_repainting_a_texture(inputs):
    running = fingerprint(inputs)
    (inputs / "shot.blend").write_text("saved again")
    (inputs / "wall.png").write_text("one")
    running.refuse_changes()
    (inputs / "wall.png").write_text("repainted")
    with pytest.raises(UserError, match=r"wall\.png changed"):
        running.refuse_changes()


def test_only_a_whole_frame_has_a_stamp_and_it_hides_the_shots_path(tmp_path):
    path, whole = tmp_path / "0001.png", stamped_png(png(), OURS)
    assert b"private" not in whole
    assert Image.open(io.BytesIO(whole)).getpixel((0, 0)) == (255, 0, 0)
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        assert read_stamp(path) == OURS * (length == len(whole))
        path.write_bytes(whole[:length].ljust(len(whole), b"\0"))
        assert read_stamp(path) == OURS * (length == len(whole))


def test_a_frame_is_unfinished_until_the_passes_asked_for_are_whole(shots, tmp_path):
    folder = OutputFolder(tmp_path, OURS, True)
    deliver(OutputFolder(tmp_path, OURS, False), 1)
    assert not folder.has(1)
    saved = shutil.copy(shots / "multilayer.exr", tmp_path)
    deliver(folder, 1, {"path": saved, "alpha": False, "numbers": {"pixel_aspect": 1.0}})
    assert folder.has(1)
    passes = tmp_path / "passes/0001.exr"
    passes.write_bytes(passes.read_bytes()[:-50])
    assert not folder.has(1)


def test_no_file_in_the_way_is_ever_lost(tmp_path):
    for painting in ("first", "second"):
        (tmp_path / "0001.png").write_text(painting)
        OutputFolder(tmp_path, OURS, False).put_aside_others([1])
    kept = {path.read_text() for path in tmp_path.glob("earlier/other/*")}
    assert kept == {"first", "second"}


def test_frames_that_the_shot_reads_are_not_replaced(tmp_path):
    (tmp_path / "0002.png").write_text("a plate")
    with pytest.raises(UserError, match=r"reads .*0002\.png"):
        OutputFolder(tmp_path, OURS, False).refuse_to_replace([tmp_path / "0002.png"], [1, 2], [])


def test_two_renders_with_different_settings_stop_and_do_not_mix(tmp_path):
    ours, theirs = OutputFolder(tmp_path, OURS, False), OutputFolder(tmp_path, THEIRS, False)
    deliver(ours, 1)
    theirs.put_aside_others([1, 2])
    deliver(theirs, 2)
    with pytest.raises(UserError, match="other settings"):
        deliver(ours, 2)
    with pytest.raises(UserError, match="Frames 1-2 were removed"):
        ours.finish([1, 2])
    assert theirs.has(2) and read_stamp(tmp_path / "earlier/aaaaaaaa/0001.png") == OURS


def test_one_frame_is_spoken_of_in_the_singular(tmp_path, capsys):
    ours, theirs = OutputFolder(tmp_path, OURS, False), OutputFolder(tmp_path, THEIRS, False)
    deliver(theirs, 1)
    deliver(ours, 2)
    ours.finish([2])
    with pytest.raises(UserError, match="Frame 1 was removed from"):
        ours.finish([1, 2])
    ours.put_aside_others([1])
    said = " ".join("".join(capsys.readouterr()).split())
    assert "frame 1 is of another render." in said and "Moved 1 file of another render" in said


def test_a_claim_is_one_machines_and_goes_when_any_finishes_the_frame(tmp_path):
    dying, living = (OutputFolder(tmp_path, OURS, False) for _ in range(2))
    with dying.claiming(1) as is_first, dying.claiming(2), living.claiming(1) as is_second:
        assert (is_first, is_second) == (True, False)
        assert deliver(living, 1) and not deliver(dying, 1)
        living.finish([1])
        assert len(list(tmp_path.glob(".*"))) == 1


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.sets(st.integers(0, 30), min_size=1))
def test_frames_survive_being_written_as_text(frames):
    assert parse_frames(frames_text(sorted(frames))) == sorted(frames)
