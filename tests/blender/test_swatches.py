"""Shading with the artist's own marks, and keeping them with the shot and its presets."""

import shutil

import bpy
import numpy as np
import pytest
from pictures import flat, only, shaded, stylised, toned

from rushing_place.effects.presets import load_look
from rushing_place.errors import UserError
from rushing_place.scene.look import apply_look, read_look
from rushing_place.ui.look.presets import LOOKS
from scripts.testbed import forms
from scripts.testbed.patterns import blobs, line_directions
from scripts.testbed.rendering import render
from scripts.testbed.slide import mark_spacing
from scripts.testbed.strips import SIDE, ruled, scanned

ops = bpy.ops.rushing_place
WALL = forms.seen(forms.wall, 0.7, 256)
HALF_SIZE = SIDE / 2 * 1080 / 256  # at which the scan's lines are 6 pixels apart


def saved(picture, path):
    image = bpy.data.images.new("Scan", *picture.shape[1::-1], is_data=True)
    image.pixels.foreach_set(picture.astype(np.float32).ravel())
    image.save(filepath=str(path))
    bpy.data.images.remove(image)
    return str(path)


@pytest.fixture
def strip(tmp_path):
    return saved(scanned([ruled(share) for share in (0.75, 0.5, 0.3, 0.12)]), tmp_path / "scan.png")


@pytest.mark.parametrize(("is_own", "smooth"), [(False, True), (True, True), (True, False)])
def test_tone_is_kept_and_the_ends_are_clean(strip, is_own, smooth):
    tones = [0, 0.1, 0.4, 0.6, 0.8, 0.95, 1]
    look = only("swatches", strip=strip * is_own, swatch_size=500, anchor="surface", smooth=smooth)
    found = shaded(look, *(toned(WALL, tone) for tone in tones))
    assert [each.mean() for each in found] == pytest.approx(tones, abs=0.04)
    assert (found[0].max(), found[-1].min()) == (0, 1)


def test_marks_have_the_direction_and_size_that_they_were_drawn_at(strip):
    [found] = shaded(only("swatches", strip=strip, swatch_size=HALF_SIZE), WALL)
    spacing = mark_spacing(found, np.ones_like(found))
    assert spacing == pytest.approx(6 / np.hypot(1, 0.5), rel=0.08)
    normal = np.angle(line_directions(found[::-1]).mean()) / 2
    assert np.degrees(normal + np.pi / 2 - np.arctan(0.5)) == pytest.approx(0, abs=4)


def test_marks_keep_their_size_at_any_distance_and_slant(strip):
    views = [forms.seen(forms.wall, 0.7, 256, away=away) for away in (2, 3, 30)]
    views.append(forms.seen(forms.floor, 0.7, 256, tilt=0.4))
    look = only("swatches", strip=strip, swatch_size=HALF_SIZE, anchor="surface")
    spacings = [mark_spacing(each, np.ones_like(each)) for each in shaded(look, *views)]
    assert spacings == pytest.approx([5.4] * 4, rel=0.25)


def test_no_part_of_the_picture_repeats_another(scene):
    found = stylised(scene, only("swatches", swatch_size=200), flat(0.7, 400, 400))[..., 0]
    likeness = np.fft.ifft2(np.abs(np.fft.fft2(found - found.mean())) ** 2).real
    assert len(blobs(np.fft.fftshift(likeness) > likeness.max() * 0.4)) == 1


def test_the_shot_and_its_preset_need_no_other_file(scene, strip, tmp_path):
    expected = stylised(scene, only("swatches", strip=strip, swatch_size=600), flat(0.6, 96, 96))
    (tmp_path / "scan.png").unlink()
    for image in bpy.data.images:
        if image.is_dirty:  # the picture that is shown
            image.pack()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "shot.blend"))
    scene = bpy.context.scene
    assert np.array_equal(render(scene), expected)

    ops.save_preset(name="My Pen")
    preset, sent = LOOKS.called("My Pen").path, tmp_path / "sent"
    shutil.copytree(preset.parent, sent)
    ops.load_preset(filepath=str(sent / preset.name))
    assert LOOKS.called("My Pen 2") is None
    ops.delete_preset(name="My Pen")
    assert not list(preset.parent.glob(f"{preset.stem}*"))
    apply_look(scene, load_look(sent / preset.name))
    assert np.array_equal(render(scene), expected)


def test_blank_paper_is_refused_and_the_look_stays(scene, strip, tmp_path):
    apply_look(scene, only("swatches", strip=strip))
    before, images = read_look(scene), set(bpy.data.images)
    blank = saved(scanned([ruled(0)] * 3), tmp_path / "blank.png")
    with pytest.raises(UserError, match=r"blank\.png as a strip: it has no dark marks"):
        apply_look(scene, only("swatches", strip=blank))
    assert (read_look(scene), set(bpy.data.images)) == (before, images)
