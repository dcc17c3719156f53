"""`stylize` on twos, in 16 bits, and on clear paper."""

import av
import numpy as np
import OpenImageIO as oiio
import pytest
from footage_files import flat, rgb, times, write_channels, write_clip
from PIL import Image

PLAIN = 'format = 1\n[[effect]]\ntype = "levels"\n'


@pytest.fixture
def stylize(command, tmp_path):
    """With a look that changes nothing."""
    (tmp_path / "plain.toml").write_text(PLAIN)
    return lambda *arguments: command.succeeds("stylize", "--look", "plain.toml", *arguments)


def tones(path):
    with av.open(str(path)) as file:
        return [round(each.to_ndarray(format="rgb24").mean() / 40) for each in file.decode(video=0)]


def test_a_clip_goes_on_threes_and_keeps_its_timing_and_sound(stylize, tmp_path):
    pictures = [np.full((16, 16, 3), 40 * number, np.uint8) for number in range(5)]
    write_clip(tmp_path / "a.mov", pictures, sound="pcm_s16le")
    stylize("a.mov", "--step", 3, "-o", "b.mov")
    assert tones(tmp_path / "b.mov") == [0, 0, 0, 3, 3]
    assert times(tmp_path / "b.mov") == times(tmp_path / "a.mov")
    with av.open(str(tmp_path / "a.mov")) as given, av.open(str(tmp_path / "b.mov")) as made:
        assert made.streams.audio[0].duration == given.streams.audio[0].duration


def test_images_go_on_twos_and_those_rendered_on_twos_are_held(stylize, tmp_path):
    for number in range(1, 6):
        flat(tmp_path / f"in/{number}.png", 40 * number)
    stylize("in", "--step", 2, "-o", "out")
    assert [rgb(tmp_path / f"out/{n}.png").max() // 40 for n in range(1, 6)] == [1, 1, 3, 3, 5]
    stylize("in/[135].png", "--step", 2, "-o", "a.mp4")
    assert tones(tmp_path / "a.mp4") == [1, 1, 3, 3, 5, 5]


def test_frames_that_know_their_rate_are_held_without_being_asked(stylize, tmp_path):
    for number in (1, 4, 7):
        header = oiio.ImageSpec(16, 16, 3, "half")
        header.attribute("FramesPerSecond", "rational", (25, 1))
        oiio.ImageBuf(header).write(str(tmp_path / f"{number}.exr"))
    stylize("#.exr", "-o", "a.mp4")
    assert times(tmp_path / "a.mp4") == [number / 25 for number in range(9)]


@pytest.mark.parametrize("name", ["b.png", "b.tif"])
def test_sixteen_bits_stay_sixteen_and_are_tagged(stylize, tmp_path, name):
    ramp = np.arange(30_000, 30_192, dtype=np.uint16).reshape(8, 8, 3)
    write_channels(tmp_path / "a.png", ramp)
    stylize("a.png", "-o", name)
    made = oiio.ImageBuf(str(tmp_path / name))
    assert np.abs(made.get_pixels("uint16").astype(int) - ramp).max() <= 1
    assert (
        b"sRGB" in (tmp_path / name).read_bytes()
        or "icc_profile" in Image.open(tmp_path / name).info
    )


def test_clear_paper_gives_a_photograph_alpha(command, tmp_path):
    flat(tmp_path / "a.png", 188, (64, 64))
    command.succeeds(
        "stylize", "a.png", "--look", "one-bit", "--set", "dither.clear_paper=true", "-o", "b.png"
    )
    made = np.asarray(Image.open(tmp_path / "b.png"))
    assert made[..., :3].max() == 0 and made[..., 3].mean() == pytest.approx(127, abs=8)


@pytest.mark.parametrize("name", ["b.jpg", "b.mp4"])
def test_with_no_alpha_the_ink_lies_on_its_paper(command, tmp_path, name):
    picture = np.zeros((32, 48, 4), np.uint8)
    picture[:, :32], picture[:, :16, :3] = 255, 0  # Black, white and nothing.
    Image.fromarray(picture).save(tmp_path / "a.png")
    settings = "--set", "dither.clear_paper=on", "--set", "dither.paper=#f0c890"
    command.succeeds("stylize", "a.png", "--look", "one-bit", *settings, "-o", name)
    with av.open(str(tmp_path / name)) as file:
        made = next(file.decode()).to_ndarray(format="rgb24").astype(int)
    assert np.abs(made[16, [8, 24, 40]] - [(0, 0, 0), *[(240, 200, 144)] * 2]).max() <= 3
