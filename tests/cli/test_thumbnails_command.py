import os
import shlex
import sys

import pytest
from PIL import Image

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
QUICK = ("--size", "24x16", "--samples", 1)
# Counts each start, and makes Blender abort when it has read a model called Fatal.
FRAGILE = """
import bpy, os
print(file=open("starts", "a"), flush=True)
bpy.app.handlers.render_init.append(
    bpy.app.handlers.persistent(lambda *_: "Fatal" in bpy.data.objects and os.abort())
)
"""


def finished(command, *arguments):
    process = command.start("thumbnails", *arguments, *QUICK)
    return process.communicate()[0], process.returncode


@pytest.mark.skipif(sys.platform == "win32", reason="starts Blender from a shell script")
def test_one_blender_serves_the_batch_until_a_file_crashes_it(command, program, profile, tmp_path):
    for name in ("A", "B", "Fatal", "Y", "Z"):
        (tmp_path / f"{name}.obj").write_text(TRIANGLE)
    (tmp_path / "fragile.py").write_text(FRAGILE)
    wrapper = tmp_path / "blender"
    start = f'exec {shlex.quote(str(program))} --python fragile.py "$@"'
    wrapper.write_text(f"#!/bin/sh\nulimit -c 0\n{start}\n")
    wrapper.chmod(0o755)

    output, status = finished(command, ".", "-o", "icons", "--blender", wrapper)
    assert status == 1
    assert "Failed: Fatal.obj: Blender stopped early" in output
    assert "Wrote 4 of 5 icons" in output
    assert sorted(path.name for path in (tmp_path / "icons").iterdir()) == [
        f"{name}.png" for name in "ABYZ"
    ]
    assert (tmp_path / "starts").read_text() == "\n\n"


def test_only_untouched_icons_are_overwritten_unless_asked(command, profile, tmp_path):
    for name in ("fresh", "retouched", "texture"):
        (tmp_path / f"{name}.obj").write_text(TRIANGLE)
    Image.new("RGB", (4, 4)).save(tmp_path / "Texture.png")
    command.succeeds("thumbnails", "fresh.obj", "retouched.obj", "-o", ".", "--size", 16)
    Image.open(tmp_path / "retouched.png").rotate(90).save(tmp_path / "retouched.png")

    def widths():
        return {path.stem: Image.open(path).width for path in tmp_path.glob("*.png")}

    output, status = finished(command, ".", "-o", ".")
    assert status == 1 and "Texture.png is in the way" in output
    assert widths() == {"fresh": 24, "retouched": 16, "Texture": 4}
    assert finished(command, ".", "-o", ".", "--replace")[1] == 0
    assert widths() == {"fresh": 24, "retouched": 24, "Texture": 24}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.glb"], "gone.glb does not exist"),
        (["."], "No models were found"),
        ([".", "--size", "99999"], "16 to 4096"),
        ([".", "--background", "gone.png"], "'gone.png' is not"),
        ([".", "--set", "dither.ink=#000000"], "--look"),
    ],
)
def test_bad_requests_are_refused_before_anything_is_written(command, tmp_path, arguments, cause):
    assert cause in command.fails("thumbnails", *arguments, "-o", "icons")
    assert not any(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_a_model_that_hangs_is_given_up_and_the_rest_finish(command, profile, tmp_path):
    os.mkfifo(tmp_path / "endless.mtl")  # Reading it waits for ever.
    (tmp_path / "a.obj").write_text(f"mtllib endless.mtl\n{TRIANGLE}")
    (tmp_path / "b.obj").write_text(TRIANGLE)
    output, status = finished(command, "a.obj", "b.obj", "-o", "icons", "--timeout", 8)
    assert status == 1 and "Failed: a.obj: it was given up after 8 seconds." in output
    assert [path.name for path in (tmp_path / "icons").iterdir()] == ["b.png"]


def test_a_models_texture_is_kept_and_a_turned_background_is_upright(command, profile, tmp_path):
    Image.new("RGB", (4, 4), "green").save(tmp_path / "crate.png")
    (tmp_path / "crate.mtl").write_text("newmtl wood\nmap_Kd crate.png\n")
    (tmp_path / "crate.obj").write_text(f"mtllib crate.mtl\nusemtl wood\n{TRIANGLE}")
    (tmp_path / "plain.obj").write_text(TRIANGLE)
    photo, tags = Image.new("RGB", (16, 24), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 8, 24))
    tags[0x0112] = 6  # Its left side is the top.
    photo.save(tmp_path / "back.jpg", exif=tags)
    output, status = finished(command, ".", "-o", ".", "--replace", "--background", "back.jpg")
    assert status == 1 and "crate.png is one of its textures" in output
    assert Image.open(tmp_path / "crate.png").size == (4, 4)
    icon = Image.open(tmp_path / "plain.png")
    assert icon.getpixel((23, 0))[0] > 200 and icon.getpixel((0, 15))[2] > 200
