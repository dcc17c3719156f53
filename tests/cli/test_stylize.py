from fractions import Fraction

import av
import numpy as np
import pytest
from footage_files import flat, rgb, write_channels, write_clip
from PIL import Image

from rushing_place.cli.stylizing import without
from rushing_place.effects.presets import load_look, shipped_looks
from rushing_place.scene.compositing.exr_layout import PASS_LAYERS


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_damaged_frame_is_named_and_the_others_are_finished(command, tmp_path):
    folder = tmp_path / "駅 [red] %04d:a"
    for number, tone in [(1, 0), (2, 128), (10, 255)]:
        flat(folder / f"f{number}.PNG", tone)
    (folder / "f2.PNG").write_bytes((folder / "f2.PNG").read_bytes()[:60])

    process = command.start("stylize", folder.name, "--set", "dither.ink=#102040", "-o", "out")
    said = process.communicate()[0]

    assert process.returncode == 1
    assert said.count("Error: ") == 1 and "f2.PNG: it is damaged" in said
    assert said.count("outline finds its edges in tone") == 1
    assert names(tmp_path / "out") == ["f1.png", "f10.png"]
    assert np.median(rgb(tmp_path / "out/f1.png"), axis=(0, 1)).tolist() == [16, 32, 64]
    assert np.median(rgb(tmp_path / "out/f10.png")) == 255


def test_images_become_a_video_and_a_video_becomes_images(command, tmp_path):
    for number, tone in [(9, 0), (10, 255), (11, 0)]:
        flat(tmp_path / f"{number}.jpg", tone, (47, 31))
    command.succeeds("stylize", "##.jpg", "--look", "halftone", "--fps", "23.976", "-o", "a.mp4")
    with av.open(str(tmp_path / "a.mp4")) as file:
        assert file.streams.video[0].average_rate == Fraction(24000, 1001)
    command.succeeds("stylize", "a.mp4", "--look", "halftone", "-o", "out/####.png")
    assert [rgb(tmp_path / "out" / name).mean() for name in names(tmp_path / "out")] == [0, 255, 0]


@pytest.mark.parametrize("backend", ["cpu", "gpu", "compositor"])
def test_every_back_end_serves_a_mixed_job(command, profile, tmp_path, backend):
    # White all over, so only depth can give the line down its middle.
    channels = np.ones((32, 48, 4), np.float32)
    channels[:, 24:, 3] = 9
    write_channels(tmp_path / "deep.exr", channels, ["R", "G", "B", "far.V"])
    Image.new("LA", (20, 10), (0, 77)).save(tmp_path / "veil.png")
    write_clip(tmp_path / "clip.mov", [np.zeros((16, 16, 3), np.uint8)] * 2)

    options = ["--set", "dither.pattern=bayer", "--pass", "depth=far", "--backend", backend]
    command.succeeds("stylize", ".", *options, "-o", "out")

    assert names(tmp_path / "out") == ["clip.mp4", "deep.png", "veil.png"]
    inked = np.flatnonzero((rgb(tmp_path / "out/deep.png") == 0).any(axis=(0, 2)))
    assert inked.tolist() == [23]
    assert (np.asarray(Image.open(tmp_path / "out/veil.png")) == (0, 0, 0, 77)).all()


@pytest.mark.parametrize("name", shipped_looks())
def test_every_look_can_do_without_passes(name):
    read = set(PASS_LAYERS) & set(without(load_look(name), PASS_LAYERS)[0].frame_inputs())
    # What has no estimate may only tell of things that footage has none of.
    absent = {"haze", "subject", "depth", "hull"}
    assert {each for each in read if not PASS_LAYERS[each].estimate} <= absent


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "."], "overwrite the input"),
        (["-o", "out", "--pass", "dpeth=Z"], "Did you mean 'depth'?"),
        (["-o", "out", "--fps", "30"], "--fps is for a video"),
        (["-o", "out.mp4", "--fps", "1/0"], "not like 24"),
        (["-o", "out", "--backend", "gpu", "--blender", "nowhere"], "No Blender at nowhere"),
    ],
)
def test_a_bad_request_writes_nothing(command, tmp_path, options, cause):
    flat(tmp_path / "a.png", 99)
    assert cause in command.fails("stylize", "a.png", *options)
    assert names(tmp_path) == ["a.png"] and (rgb(tmp_path / "a.png") == 99).all()


def test_a_palettes_file_is_not_written_over(command, tmp_path):
    flat(tmp_path / "a.png", 90)
    Image.fromarray(np.array([[0, 255]], np.uint8)).save(tmp_path / "swatches.png")
    error = command.fails("stylize", "a.png", "--palette", "swatches.png", "-o", "swatches.png")
    assert "would overwrite the input" in error
