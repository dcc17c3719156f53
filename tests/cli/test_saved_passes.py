import av
import numpy as np
import pytest
from footage_files import rgb
from PIL import Image

from rushing_place.cli.footage.colour import as_bytes
from rushing_place.cli.footage.image_reading import read_image

LOOK = ["--look", "rushing-place", "--set", "levels.middle=0.4", "--set", "dither.ink=#102040"]


@pytest.mark.parametrize("engine", ["cycles", "eevee"])
def test_restyling_with_the_same_look_gives_the_render(command, shots, tmp_path, engine):
    (tmp_path / "{a} ##").mkdir()
    render = ["render", shots / "graded.blend", "--engine", engine, "--samples", "1", *LOOK]
    command.succeeds(*render, "--save-passes", "-o", "out", TMPDIR=tmp_path / "{a} ##")
    assert "Note" not in command.succeeds("stylize", "out/passes", *LOOK, "-o", "again")
    rendered, again = (np.asarray(Image.open(tmp_path / f"{n}/0001.png")) for n in ("out", "again"))
    assert len(np.unique(rendered.reshape(-1, 4), axis=0)) >= 3
    assert np.array_equal(rendered, again)


def test_what_lies_outside_a_render_region_stays_empty(command, shots, tmp_path):
    command.succeeds("render", shots / "region.blend", *LOOK, "--save-passes", "-o", "out")
    command.succeeds("stylize", "out/passes", *LOOK, "-o", "again")
    assert np.array_equal(rgb(tmp_path / "out/0001.png"), rgb(tmp_path / "again/0001.png"))


def test_a_cropped_region_is_restyled_with_the_marks_of_its_whole_frame(command, shots, tmp_path):
    look = ["--look", "halftone", "--set", "halftone.density=8"]
    command.succeeds("render", shots / "cropped.blend", *look, "--save-passes", "-o", "out")
    command.succeeds("stylize", "out/passes", *look, "-o", "again")
    rendered = rgb(tmp_path / "out/0001.png")
    assert rendered.std() > 50 and np.array_equal(rendered, rgb(tmp_path / "again/0001.png"))


def test_a_shot_with_no_look_saves_the_picture_that_it_shows(command, shots, tmp_path):
    command.succeeds("render", shots / "graded.blend", "--save-passes", "-o", "out")
    saved = read_image(tmp_path / "out/passes/0001.exr", ["depth", "normal"], {}).inputs
    solid = saved["image"][..., 3] == 1
    shown = rgb(tmp_path / "out/0001.png").astype(int)
    assert solid.sum() > 100
    assert np.abs(as_bytes(saved["image"])[..., :3] - shown)[solid].max() <= 2
    assert (saved["depth"][0, 0], saved["pixel_aspect"]) == (1e10, 1.5)
    assert 9 < saved["depth"][32, 48] < 11

    names = ["surface_colour", "light", "haze", "object_id", "asset_id", "material_id"]
    saved = read_image(tmp_path / "out/passes/0001.exr", names, {}).inputs
    assert saved["frame_number"] == 1 and saved["haze"].max() < 0.05
    for name in names[3:]:
        assert saved[name][0, 0].tolist() == [0, 1, 0] and 0 < saved[name][32, 48, 0] < 1
    assert saved["surface_colour"][32, 48] == pytest.approx(0.8, abs=0.1)
    assert saved["light"][0, 0] == pytest.approx(1) != saved["light"][32, 48]

    command.succeeds("stylize", "out/passes", "-o", "a.mp4")
    with av.open(str(tmp_path / "a.mp4")) as file:
        assert file.streams.video[0].average_rate == 12


def test_blenders_own_multilayer_file_gives_its_passes(shots):
    found = read_image(shots / "multilayer.exr", ["depth", "normal"], {}).inputs
    assert found["image"].shape == (32, 48, 4)
    assert found["depth"][0, 0] == 1e10 and 9 < found["depth"][18, 26] < 11
    assert np.abs(found["normal"][18, 26] - (1, 0, 0)).max() < 0.01
