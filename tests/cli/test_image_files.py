import struct
import zlib

import numpy as np
import pytest
from footage_files import CORNERS, corners_of, icc_profile, write_channels
from PIL import Image, ImageCms, ImageOps

from rushing_place.cli.footage.colour import as_bytes
from rushing_place.cli.footage.frames import BadFrame
from rushing_place.cli.footage.image_reading import read_image
from rushing_place.cli.footage.image_writing import FORMATS, write_image
from rushing_place.truncation import png_chunks, png_of

PICTURE = Image.fromarray(CORNERS)
HALF_CLEAR = np.dstack([CORNERS, np.full(CORNERS.shape[:2], 128, np.uint8)])
STRAIGHT_LINE = b"curv" + bytes(8)


def read(path, **names):
    return read_image(path, ["depth", "normal"], names).inputs


def seen(path, **names):
    return as_bytes(read(path, **names)["image"]).astype(int)


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        *[("a.PNG", "RGB"), ("a.png", "P"), ("a.gif", "P"), ("a.tif", "P"), ("a.bmp", "P")],
        *[("a.JPG", "RGB"), ("a.jpg", "CMYK"), ("a.tif", "CMYK"), ("a.tga", "RGB")],
    ],
)
def test_every_way_of_storing_colour_gives_the_same_picture(tmp_path, name, mode):
    (PICTURE.quantize(4) if mode == "P" else PICTURE.convert(mode)).save(tmp_path / name)
    assert np.abs(corners_of(seen(tmp_path / name)) - corners_of(CORNERS)).max() <= 2


@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_grey_keeps_its_tones_at_any_depth(tmp_path, suffix):
    ramp = np.arange(256, dtype=np.uint8).reshape(16, 16)
    path = tmp_path / f"a{suffix}"
    Image.fromarray(ramp.astype(np.uint16) * 256).save(path)
    assert np.array_equal(read(path)["image"][..., 0], ramp.astype(int) * 256)
    Image.fromarray(ramp > 99).save(path)
    assert np.array_equal(seen(path)[..., 0], (ramp > 99) * 255)
    Image.fromarray(np.dstack([ramp, ramp.T])).save(path)
    assert np.array_equal(seen(path), np.dstack([ramp, ramp, ramp, ramp.T]))


@pytest.mark.parametrize("suffix", [".png", ".tif", ".tga", ".webp"])
def test_straight_alpha_stays_straight(tmp_path, suffix):
    Image.fromarray(HALF_CLEAR).save(tmp_path / f"a{suffix}", lossless=True)
    assert np.array_equal(seen(tmp_path / f"a{suffix}"), HALF_CLEAR)


def test_premultiplied_alpha_is_made_straight(tmp_path):
    tiff = write_channels(tmp_path / "a.tif", np.full((2, 2, 4), (100, 50, 0, 128), np.uint8))
    assert seen(tiff)[0, 0].tolist() == [199, 100, 0, 128]
    exr = write_channels(tmp_path / "a.exr", np.full((2, 2, 4), (0.25, 0.045, 0, 0.25), "float32"))
    assert seen(exr)[0, 0].tolist() == [255, 118, 0, 64]


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif", ".webp"])
def test_exif_orientation_is_followed(tmp_path, suffix):
    for orientation in range(1, 9):
        picture = PICTURE.copy()
        picture.getexif()[0x0112] = orientation
        picture.save(tmp_path / f"a{suffix}", exif=picture.getexif(), lossless=True)
        found, expected = seen(tmp_path / f"a{suffix}"), ImageOps.exif_transpose(picture)
        assert found.shape[1::-1] == expected.size
        assert np.abs(corners_of(found) - corners_of(expected)).max() <= 2


def test_embedded_profiles_are_followed(tmp_path):
    path = tmp_path / "a.png"
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
    PICTURE.save(path, icc_profile=srgb.tobytes())
    assert np.array_equal(seen(path), CORNERS)

    # Linear light, with red and blue changing places.
    tags = dict.fromkeys([b"rTRC", b"gTRC", b"bTRC"], STRAIGHT_LINE)
    for name, colour in [(b"bXYZ", "red"), (b"gXYZ", "green"), (b"rXYZ", "blue")]:
        xyz = getattr(srgb.profile, f"{colour}_colorant")[0]
        tags[name] = b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(v * 65536) for v in xyz))
    Image.new("RGBA", (2, 2), (255, 46, 0, 77)).save(path, icc_profile=icc_profile(b"RGB ", tags))
    assert np.abs(seen(path) - (0, 118, 255, 77)).max() <= 1

    grey = icc_profile(b"GRAY", {b"kTRC": STRAIGHT_LINE})
    Image.new("L", (2, 2), 46).save(tmp_path / "a.jpg", icc_profile=grey, quality=100)
    assert np.abs(seen(tmp_path / "a.jpg") - 118).max() <= 1


@pytest.mark.parametrize("suffix", [".jpg", ".tif"])
def test_cmyk_follows_its_press_profile(tmp_path, suffix):
    # On this press only black ink shows.
    ramp, table = bytes(range(256)), bytes([255, 128, 128, 0, 128, 128]) * 8
    matrix = struct.pack(">9i", *(np.eye(3, dtype=int).ravel() * 65536))
    lookup = b"mft1\0\0\0\0\4\3\2\0" + matrix + ramp * 4 + table + ramp * 3
    inks = Image.new("CMYK", (8, 8), (200, 0, 0, 127))
    inks.save(tmp_path / f"a{suffix}", icc_profile=icc_profile(b"CMYK", {b"A2B0": lookup}))
    assert np.abs(seen(tmp_path / f"a{suffix}") - 119).max() <= 2


@pytest.mark.parametrize("name", ["Y", "R", "mask"])
def test_one_channel_of_linear_light_with_wild_values(tmp_path, name):
    light = np.array([[0.18, 7, -1, np.nan, np.inf, -np.inf]], np.float16)[..., None]
    path = write_channels(tmp_path / "a.exr", light, [name])
    assert seen(path).ravel().tolist() == [118, 255, 0, 0, 255, 0]


@pytest.mark.parametrize(
    "tag",
    [
        {"chromaticities": (0.713, 0.293, 0.165, 0.83, 0.128, 0.044, 0.32168, 0.33767)},
        {"colorInteropID": "lin_ap1_scene"},
    ],
)
def test_acescg_comes_back_as_srgb(tmp_path, tag):
    red = np.full((1, 1, 3), (0.6131, 0.0702, 0.0206), np.float32) * 0.18
    assert np.abs(seen(write_channels(tmp_path / "a.exr", red, **tag)) - (118, 0, 0)).max() <= 1


@pytest.mark.parametrize(("left", "top"), [(1, 2), (-1, -1), (3, 4), (9, 9), (-9, 0)])
def test_a_data_window_keeps_its_place_in_the_frame(tmp_path, left, top):
    white = np.ones((2, 3, 4), np.float32)
    path = write_channels(tmp_path / "a.exr", white, [*"RGBZ"], window=(left, top, 4, 5))
    rows, columns = np.indices((5, 4))
    inside = (top <= rows) & (rows < top + 2) & (left <= columns) & (columns < left + 3)
    assert np.array_equal(seen(path)[..., 0], inside * 255)
    assert np.array_equal(read(path)["depth"], np.where(inside, 1, 1e10))


def test_passes_are_found_by_blenders_names_or_the_users(tmp_path):
    def layered(*names):
        values = np.arange(1, 8, dtype=np.float32).reshape(1, 1, 7)
        return write_channels(tmp_path / "a.exr", values, list(names))

    colour, normal = [f"Set.Combined.{c}" for c in "RGB"], [f"Set.Normal.{c}" for c in "XYZ"]
    found = read(layered(*colour, *normal, "Set.Depth.Z"))
    assert (found["normal"].tolist(), found["depth"].tolist()) == ([[[4, 5, 6]]], [[7]])
    assert "depth" not in read(layered(*colour, *normal, "Set.Mist.Z"))

    own = layered("lit.red", "lit.green", "lit.blue", "nx", "ny", "nz", "far.V")
    found = read(own, image="lit", normal="nz,ny,nx", depth="far")
    assert (found["normal"].tolist(), found["depth"].tolist()) == ([[[6, 5, 4]]], [[7]])
    with pytest.raises(BadFrame, match=r"--pass image=.*lit"):
        read(own)
    with pytest.raises(BadFrame, match=r"no layer or channel 'near'.*far"):
        read(own, image="lit", depth="near")


@pytest.mark.parametrize("suffix", FORMATS)
def test_what_is_written_reads_back_unless_it_is_cut_short(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    write_image(path, HALF_CLEAR)
    expected = CORNERS // 2 if "jp" in suffix else HALF_CLEAR
    assert np.abs(seen(path) - expected).max() <= (12 if "jp" in suffix else 0)

    write_image(path, np.random.default_rng(1).integers(0, 256, (64, 64, 3), np.uint8))
    for length in (path.stat().st_size // 2, 20, 0):
        path.write_bytes(path.read_bytes()[:length])
        with pytest.raises(BadFrame, match=rf"a\{suffix}: it is damaged"):
            read(path)


@pytest.mark.parametrize("suffix", [".jpg", ".tif", ".exr"])
def test_wide_pixels_are_written_as_such(tmp_path, suffix):
    write_image(tmp_path / f"a{suffix}", CORNERS, pixel_aspect=2)
    assert read(tmp_path / f"a{suffix}")["pixel_aspect"] == 2


@pytest.mark.parametrize("size", [(16_385, 1), (13_000, 13_000), (100_000, 100_000)])
def test_a_huge_image_is_refused_from_its_header(tmp_path, size):
    PICTURE.save(tmp_path / "a.png")
    content, header = (tmp_path / "a.png").read_bytes(), struct.pack(">4s2I", b"IHDR", *size)
    header += content[24:29]
    checksum = struct.pack(">I", zlib.crc32(header))
    (tmp_path / "a.png").write_bytes(content[:12] + header + checksum + content[33:])
    with pytest.raises(BadFrame, match=r"too large.*16,384"):
        read(tmp_path / "a.png")


def test_a_jpeg_with_a_flawed_header_is_read_whole(tmp_path):
    PICTURE.save(path := tmp_path / "a.jpg")
    whole, clean = path.read_bytes(), seen(path)
    scan = whole.index(b"\xff\xda") + 11
    padded = whole.replace(b"\xff\xdb", b"\0\0\0\xff\xdb", 1)
    for flawed in (padded, whole[:scan] + bytes(3) + whole[scan + 3 :]):
        path.write_bytes(flawed)
        assert np.abs(seen(path) - clean).max() <= 2
        path.write_bytes(flawed[: scan + 8])
        with pytest.raises(BadFrame, match="damaged"):
            seen(path)


def test_lab_colour_is_refused_by_name(tmp_path):
    Image.new("LAB", (8, 8), (128, 0, 0)).save(tmp_path / "a.tif")
    with pytest.raises(BadFrame, match="Lab colour"):
        seen(tmp_path / "a.tif")


@pytest.mark.parametrize("curve", [16, 18])
def test_an_hdr_png_is_refused(tmp_path, curve):
    PICTURE.save(path := tmp_path / "a.png")
    header, *rest = png_chunks(path.read_bytes())
    path.write_bytes(png_of([header, (b"cICP", bytes([9, curve, 0, 1])), *rest]))
    with pytest.raises(BadFrame, match="is an HDR image"):
        read(path)
