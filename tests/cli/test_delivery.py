"""Deep formats, layers and the shot's own File Output nodes, from real renders."""

import shutil
import subprocess
from pathlib import Path

import av
import numpy as np
import OpenImageIO as oiio
import pytest
from PIL import Image

from rushing_place.cli.footage.image_writing import write_image, write_rendered
from rushing_place.cli.rendering.stamps import read_stamp
from scripts.testbed.killing import contents, kill_at_random
from scripts.testbed.stacking import levels_over, stacked


@pytest.fixture
def deep(shots, tmp_path):
    return shutil.copy(shots / "deep.blend", tmp_path)


def read(path):
    options = oiio.ImageSpec()
    options.attribute("oiio:UnassociatedAlpha", 1)
    file = oiio.ImageInput.open(str(path), options)
    return file.spec(), file.read_image("float")


def test_each_format_holds_the_same_picture_and_names_its_colours(command, deep, tmp_path):
    render = ["render", deep, "--frames", "1", "-o", "out"]
    command.succeeds(*render, "--master")
    command.succeeds(*render, "--format", "tiff", "--no-file-outputs")
    command.succeeds(*render, "--format", "png16", "--no-file-outputs")
    (exr, light), (tif, tiff), (png, shown) = (
        read(tmp_path / f"out/0001.{suffix}") for suffix in ("exr", "tif", "png")
    )
    assert [str(each.format) for each in (exr, tif, png)] == ["float", "uint16", "uint16"]
    assert exr.getattribute("colorInteropID") == "lin_rec709_scene"
    assert "sRGB" in tif.getattribute("ICCProfile:profile_description")
    assert b"sRGB" in (tmp_path / "out/0001.png").read_bytes()
    assert np.array_equal(tiff, shown) and (np.rint(shown * 65535) % 257).any()
    assert np.abs(light[..., 3] - shown[..., 3]).max() < 1e-4

    # The video of linear frames goes through the shot's own view transform, as the node's PNG does.
    with av.open(str(tmp_path / "out/deep.mov")) as master:
        assert np.abs(next(master.decode()).to_ndarray() / 65535 - shown).max() < 1e-3
    assert np.abs(read(tmp_path / "own/plain0001.png")[1] - shown).max() < 1 / 255
    assert Image.open(tmp_path / "own/small/0001.jpg").size == (48, 32)


def test_a_kill_loses_nothing(command, deep, tmp_path):
    render = ["render", deep, "--look", "two-tone", "--frames", "1-4"]
    render += ["--layers", "--gif", "--prores", "-o"]
    command.succeeds(*render, "whole")
    own = (tmp_path / "own").rename(tmp_path / "whole-own")
    out = tmp_path / "out"
    [count] = kill_at_random(lambda: command.start(*render, out), out, 1, 0.02, 1, ".exr")
    assert 0 < count < 4
    first = out / "0001.exr"
    first.write_bytes(first.read_bytes()[:-200])

    assert f"Wrote {5 - count} frames" in command.succeeds(*render, out)
    shutil.rmtree(out / "earlier")
    assert contents(out) == contents(tmp_path / "whole")
    assert contents(tmp_path / "own").keys() == contents(own).keys() and len(contents(own)) == 8


@pytest.mark.parametrize("name", ["0001.tif", "0001.exr"])
def test_a_frame_that_is_cut_short_anywhere_has_no_stamp(tmp_path, name):
    source, path = tmp_path / f"rendered{Path(name).suffix}", tmp_path / name
    write_image(source, np.random.default_rng(1).random((4, 4, 4)), is_deep=True)
    write_rendered(path, source, "abc")
    whole = path.read_bytes()
    for length in [*range(0, len(whole), 37), len(whole) - 1, len(whole)]:
        path.write_bytes(whole[:length])
        assert read_stamp(path) == "abc" * (length == len(whole))


def test_layers_stack_to_the_frame_and_no_output_of_another_render_is_lost(command, deep, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/plain0001.png").write_text("retouched")
    look = ["--look", "rushing-place", "--set", "outline.width=32", "--size", "96x64"]
    render = ["render", deep, *look, "--layers", "--format", "png", "--frames", "1", "-o", "out"]
    command.succeeds(*render)
    assert (tmp_path / "own/earlier/other/plain0001.png").read_text() == "retouched"

    header, pixels = read(tmp_path / "out/layers/0001.exr")
    assert header.getattribute("colorInteropID") == "lin_rec709_scene"
    layers = {
        name: pixels[..., [header.channelindex(f"{name}.{letter}") for letter in "RGBA"]]
        for name in ("Combined", "Colour", "Marks", "Lines")
    }
    assert header.nchannels == 16 and layers["Lines"][..., 3].max() == 1
    frame = np.asarray(Image.open(tmp_path / "out/0001.png"))
    assert np.abs(stacked(layers)[..., 3] * 255 - frame[..., 3]).max() <= 1
    assert np.abs(levels_over(stacked(layers), 0) - frame[..., :3])[frame[..., 3] == 255].max() <= 1

    (tmp_path / "own/small/0001.jpg").unlink()
    assert "Wrote 1 frame in out\n" in command.succeeds(*render)
    assert (tmp_path / "own/small/0001.jpg").exists()


def facts_of(path):
    with av.open(str(path)) as file:
        stream = file.streams.video[0]
        codec, frames = stream.codec_context, list(file.decode(stream))
        timing = stream.average_rate, [round(each.time, 4) for each in frames]
        shape = codec.name, codec.profile, codec.pix_fmt, codec.width, codec.height
        tags = [(it.color_primaries, it.color_trc, it.colorspace) for it in (codec, frames[0])]
        pixels = np.array([each.to_ndarray(format="rgba") for each in frames], int)
        return (timing, shape, stream.sample_aspect_ratio, tags), pixels


def test_the_sidebar_and_the_command_make_the_same_videos(command, blender, profile, tmp_path):
    script = blender.script_command(Path(__file__).with_name("film_in_blender.py"), str(tmp_path))
    subprocess.run(script, env=profile.environment(), check=True)
    command.succeeds("render", "shot.blend", "--video", "--master", "--prores", "-o", "out")
    for ending, most in ((".mp4", 24), (".mov", 0), ("-prores.mov", 24)):
        sidebar, its_pixels = facts_of(tmp_path / f"film/shot-001{ending}")
        own, pixels = facts_of(tmp_path / f"out/shot{ending}")
        assert sidebar == own and own[3][0][:2] == (1, 13)
        assert len(pixels) == 5 and np.abs(pixels - its_pixels)[pixels[..., 3] > 0].max() <= most
        assert (pixels[..., 3].min() == 0) == (ending != ".mp4")
        if ending == ".mp4":  # Frame 5 is held while the paper changes.
            papers = [(231, 124, 63)] * 4 + [(63, 124, 231)]
            assert np.abs(np.array([pixels, its_pixels])[:, :, 0, 0, :3] - papers).max() <= 3
            assert pixels[0, ..., 0].min() < 150
