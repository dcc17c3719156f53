import av
import numpy as np
import pytest
from footage_files import BLUE, CORNERS, GREEN, RED, carry, corners_of, times
from PIL import Image

from rushing_place.cli.footage.finding import find_files, is_video
from rushing_place.cli.footage.frames import BadFrame
from rushing_place.cli.footage.image_reading import read_image
from rushing_place.cli.footage.plan import plan_jobs
from rushing_place.cli.footage.sampling import sample_job

ANIMATED = ["a.gif", "a.png", "a.apng", "a.webp", "a.avif"]


def save_frames(path):
    """Red, green and blue, with a clear corner."""
    frames = [Image.new("RGBA", (48, 32), colour) for colour in (RED, GREEN, BLUE)]
    for frame in frames:
        frame.paste((0, 0, 0, 0), (0, 0, 8, 8))
    exact = {".webp": {"lossless": True}, ".avif": {"quality": 100}}.get(path.suffix, {})
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=[40, 120, 80], **exact)
    return path


@pytest.mark.parametrize("name", [*ANIMATED, "a.tif"])
def test_every_frame_is_read_with_its_alpha(tmp_path, name):
    save_frames(tmp_path / name)
    assert carry(find_files([str(tmp_path)]), tmp_path / "#.png").faults == 0
    frames = np.array([Image.open(path) for path in sorted(tmp_path.glob("[0-9].png"))], int)
    assert np.abs(frames[:, 20, 20] - [(*RED, 255), (*GREEN, 255), (*BLUE, 255)]).max() <= 2
    assert frames[:, 2, 2, 3].max() == 0
    job = plan_jobs([tmp_path / name], "out")[1][0]
    assert len(sample_job(job, read_image, lambda frame: frame.inputs)) == 3


@pytest.mark.parametrize("name", ANIMATED)
def test_each_frame_keeps_its_time(tmp_path, name):
    carry([save_frames(tmp_path / name)], tmp_path / "b.mp4")
    assert times(tmp_path / "b.mp4") == [0, 0.04, 0.16]
    with av.open(str(tmp_path / "b.mp4")) as file:
        assert file.duration / av.time_base == pytest.approx(0.24, abs=0.001)


@pytest.mark.parametrize("name", [*ANIMATED, "a.tif"])
def test_an_animation_cut_short_is_not_taken_for_a_whole_one(tmp_path, name):
    path = save_frames(tmp_path / name)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 8 // 10])
    assert carry([path], tmp_path / "b.mp4").faults


def test_pages_play_at_the_chosen_rate_and_never_become_one_picture(command, tmp_path):
    save_frames(tmp_path / "a.tif")
    assert "can hold only one frame" in command.fails("stylize", "a.tif", "-o", "b.png")
    command.succeeds("stylize", "a.tif", "--fps", "10", "-o", "b.mp4")
    assert times(tmp_path / "b.mp4") == [0, 0.1, 0.2]


def test_a_tiffs_thumbnail_is_not_a_page(tmp_path):
    thumbnail = Image.new("RGB", (8, 8))
    thumbnail.encoderinfo = {"tiffinfo": {254: 1}}  # NewSubfileType: a reduced copy
    Image.new("RGB", (32, 32)).save(tmp_path / "a.tif", save_all=True, append_images=[thumbnail])
    assert not is_video(tmp_path / "a.tif")


def test_an_animated_jpeg_xl_is_refused(tmp_path):
    # Three flat frames, from cjxl.
    (tmp_path / "a.jxl").write_bytes(
        bytes.fromhex(
            "ff0ac3050158505c1208082001000068004b188b1500d419638c3133e6052400482e61000818c037"
            "be94350808200300006c004b188b1500d419638c1933f302120004109c06210d059ec77ec5060808"
            "2042000070004b188b1500d417638c3163bc0b48009048483000193070c101938401"
        )
    )
    with pytest.raises(BadFrame, match="animated JPEG XL"):
        read_image(tmp_path / "a.jxl", (), {})


def test_a_still_avif_is_an_image_and_an_hdr_one_is_refused(tmp_path):
    path = tmp_path / "a.avif"
    Image.fromarray(CORNERS).save(path, quality=100)
    assert not is_video(path)
    found = read_image(path, (), {}).inputs["image"]
    assert np.abs(corners_of(found) - corners_of(CORNERS)).max() <= 2
    # The codes for its primaries and its curve, from sRGB's to BT.2020's and PQ.
    path.write_bytes(path.read_bytes().replace(b"nclx\0\x01\0\x0d", b"nclx\0\x09\0\x10"))
    with pytest.raises(BadFrame, match="HDR"):
        read_image(path, (), {})
