import io

import numpy as np
import pytest
from footage_files import rgb
from PIL import Image

from rushing_place.cli.palettes import parse_palette
from rushing_place.errors import UserError

CODES = ["#0f380f", "#e06230", "#2b4cff", "#facade"]
LEVELS = np.array([[[*bytes.fromhex(code[1:])] for code in CODES]], np.uint8)
ROWS = [f"{r:3} {g:3} {b:3}" for r, g, b in LEVELS[0]]
GIMP = "GIMP Palette\nName: Four: 2 of each\nColumns: 16\n#\n" + "\tUntitled\n".join(ROWS)
HEX = "\r\n".join(code[1:] for code in CODES) + "\r\n"
TEXTS = {
    "gimp.gpl": GIMP.encode(),
    "notepad.GPL": GIMP.replace("\n", "\r\n").encode("utf-8-sig"),
    "wide.gpl": GIMP.encode("utf-16"),
    "old-mac.gpl": GIMP.replace("\n", "\r").encode(),
    "inkscape.gpl": GIMP.replace("\tUntitled", "  90 % Grün (#0F380F)").encode("latin-1"),
    "krita.gpl": (GIMP.replace("Columns: 16", "Columns: 0") + "\n\n" + ROWS[0] + "\n").encode(),
    "aseprite.gpl": (
        "GIMP Palette\nChannels: RGBA\n#\n  0   0   0   0\tTransparent\n"
        + "".join(f"{row} 255\tUntitled\n" for row in ROWS)
    ).encode(),
    "lospec.gpl": (
        "GIMP Palette\r\n#Palette Name: Four\r\n#Description: a, b\r\n#Colors: 4\r\n"
        + "".join("\t".join([*row.split(), "123456\r\n"]) for row in ROWS)
    ).encode(),
    "lospec.hex": HEX.encode(),
    "by-hand.hex": "# My\n#Greens\n\n#0F380F moss\ne06230ff ;red\n0x2b4cff, #facade\n".encode(
        "utf-8-sig"
    ),
    "named.hex": b"#Bad weather\n#0f380f #e06230 faded\n#2b4cff;#facade pink 2\n",
    "bare-paint.txt": ("FF" + "\nFF".join(HEX.split())).encode(),
    "lospec.pal": ("JASC-PAL\r\n0100\r\n4\r\n" + "\r\n".join(ROWS)).encode(),
    "lospec.txt": (";paint.net Palette File\n;Colors: 4\nFF" + "\nFF".join(HEX.split())).encode(),
}


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


STRIP = Image.fromarray(LEVELS)
LARGE = STRIP.resize((128, 32), Image.Resampling.NEAREST)
MANY = np.arange(0, 60, dtype=np.uint8).reshape(1, 20, 3)
IMAGES = {
    "1x.png": saved(STRIP),
    "32x.png": saved(LARGE),
    "indexed.png": saved(STRIP.convert("P", palette=Image.Palette.ADAPTIVE)),
    "grid.png": saved(Image.fromarray(LEVELS.reshape(2, 2, 3))),
    "padded.png": saved(STRIP.convert("RGBA").crop((0, 0, 16, 2))),
    "shrunk.png": saved(LARGE.resize((50, 12), Image.Resampling.BILINEAR)),
    "smoothed.png": saved(LARGE.resize((1000, 250), Image.Resampling.BICUBIC)),
}


@pytest.mark.parametrize("name", TEXTS | IMAGES)
def test_a_palette_loads_as_its_editor_saves_it(tmp_path, name):
    (tmp_path / name).write_bytes((TEXTS | IMAGES)[name])
    assert parse_palette(str(tmp_path / name)) == CODES


def test_a_jpeg_of_swatches_loads(tmp_path):
    LARGE.resize((250, 60), Image.Resampling.NEAREST).save(tmp_path / "a.jpg", quality=80)
    found = [[*bytes.fromhex(code[1:])] for code in parse_palette(str(tmp_path / "a.jpg"))]
    assert np.array(found) == pytest.approx(LEVELS[0], abs=4)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.hex", b"", "no colour"),
        ("a.hex", b"102030\n102030", "only one colour"),
        ("a.hex", b"102030\n\n#10203\n", "line 3, '#10203' is not a colour"),
        ("a.hex", b"102030\n1020g0\n", "line 2"),
        ("a.hex", b"102030 405060 7080g0", "'7080g0' is not"),
        ("a.png", saved(Image.fromarray(np.pad(MANY, ((0, 0), (0, 40), (0, 0))))), "21 colours"),
        ("a.hex", "\n".join(f"{n:06x}" for n in range(32)).encode(), "32 colours, .* most is 16"),
        ("a.hex", b"#" * 1_000_001, "larger than 1 MB"),
        ("a.gpl", b"GIMP Palette\n1 2 3\n1 2 256 Hot", "line 3 should be 3 numbers"),
        ("a.gpl", b"GIMP Palette\n1 2 Cut", "line 2"),
        ("a.gpl", b"10 20 30 Dark", "begins with 'GIMP Palette'"),
        ("a.kpl", b"PK\3\4\0\0", "Export it as .gpl"),
        ("a.gpl", b"<!DOCTYPE html>", "Export it as .gpl"),
        ("a.png", saved(Image.fromarray(MANY.repeat(8, 0).repeat(8, 1))), "20 colours"),
        ("a.png", saved(Image.effect_noise((64, 64), 40)), "no flat swatches"),
        ("a.png", b"not a picture", "read"),
        ("a.gpl", None, "No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_palette_is_named_with_its_fault(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=cause) as caught:
        parse_palette(str(tmp_path / name))
    assert name in str(caught.value) and "\n" not in str(caught.value)


@pytest.mark.parametrize(
    "text", ["#0f380f,#ffffff", "0F380F, fFfFfF", "#0f380f #fff", "0f380f ffffff"]
)
def test_colours_can_be_typed(text):
    assert parse_palette(text) == ["#0f380f", "#ffffff"]


def codes_in(path):
    return {
        "#" + each.tobytes().hex()
        for each in np.unique(rgb(path).reshape(-1, 3), axis=0).astype(np.uint8)
    }


def test_stylize_takes_a_palette_or_fits_one(command, tmp_path):
    (tmp_path / "four.hex").write_text(HEX)
    LARGE.save(tmp_path / "a.png")
    LARGE.resize((100, 25), Image.Resampling.BICUBIC).save(tmp_path / "b.png")
    command.succeeds("stylize", "b.png", "--palette", "four.hex", "-o", "loaded.png")
    command.succeeds("stylize", "a.png", "--palette", "fit", "-o", "fitted.png")
    assert codes_in(tmp_path / "loaded.png") == codes_in(tmp_path / "fitted.png") == set(CODES)
    assert "'red' is not" in command.fails(
        "stylize", "a.png", "--palette", "#000,red", "-o", "c.png"
    )


def test_render_and_job_take_a_palette(command, shots, tmp_path):
    (tmp_path / "four.gpl").write_text(GIMP)
    shot = [shots / "plain.blend", "--frames", "1", "--palette"]
    command.succeeds("render", *shot, "four.gpl", "-o", "out")
    assert {CODES[0]} < codes_in(tmp_path / "out/0001.png") <= set(CODES)
    said = command.succeeds("render", *shot, "fit", "--set", "palette.colours=3", "-o", "out")
    found = codes_in(tmp_path / "out/0001.png")
    assert len(found) == 3 and all(code in said for code in found)
    command.succeeds("job", *shot, "four.gpl", "-o", "job.json")
    assert ",".join(CODES) in (tmp_path / "job.json").read_text()
