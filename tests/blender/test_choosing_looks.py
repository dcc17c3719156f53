"""Choosing a look as the sidebar does: fitted in the background, and tried on the user's shot."""

import time
from pathlib import Path

import bpy
import numpy as np
import pytest

from rushing_place.blender.images import image_pixels
from rushing_place.blender.scratch import scratch_data
from rushing_place.effects.palettes.choosing import palette_index
from rushing_place.effects.presets import load_look
from rushing_place.scene.choosing import choose_look, trying
from rushing_place.scene.compositing.hand_tones import is_fit_missing
from rushing_place.scene.compositing.stack import effect_nodes
from rushing_place.scene.fitting import Proposal, fit_tones, take_fit
from rushing_place.scene.look import apply_look, change_settings, exposure_socket, read_look
from rushing_place.scene.palettes import fit_palette, set_palette
from rushing_place.scene.subject import subject_of
from rushing_place.ui.common.presets import Presets
from rushing_place.ui.look.choosing import choose_and_fit, start_palette_fit
from rushing_place.ui.look.hooks import errands
from rushing_place.ui.look.presets import LOOKS, picture_of
from scripts.testbed.rendering import render, scale_lights, set_engine, set_size

ops = bpy.ops.rushing_place
FITTED = Proposal(2, {"levels.black": 0.2}, None)


@pytest.fixture
def shot(scene):
    """The factory cube, in red and in far too little light."""
    set_size(scene, 320, 180)
    set_engine(scene, "CYCLES", 16)
    scene.frame_end, scene.cycles.max_bounces = 1, 0
    surface = bpy.data.materials["Material"].node_tree.nodes["Principled BSDF"]
    surface.inputs["Base Color"].default_value = (0.8, 0.05, 0.05, 1)
    scale_lights(scene, 1 / 16)
    return scene


def finish_errands():
    """With no window, no timer runs."""
    while pause := errands.take_steps():
        time.sleep(pause)


def tones(scene):
    return {**read_look(scene).steps[0].values, "exposure": exposure_socket(scene).default_value}


def contents():
    return {each: each.users for each in bpy.data.all_ids}


def test_a_chosen_look_gets_the_fit_that_a_script_would_wait_for(shot):
    apply_look(shot, load_look("one-bit"))
    take_fit(shot, FITTED)
    choose_and_fit(shot, load_look("lines"), is_own=False)
    assert tones(shot)["exposure"] == 0 and not ops.render_film.poll()
    finish_errands()
    chosen = tones(shot), subject_of(shot)
    assert chosen[0]["exposure"] > 1 and chosen[1] == [shot.objects["Cube"]]
    assert ops.render_film.poll() and not errands.note_on(shot) and not is_fit_missing(shot)

    ops.remove_look()
    ops.apply_look(preset="lines")
    assert not errands.progress(errands.FIT, shot) and tones(shot)["exposure"] == 0
    fit_tones(shot)
    assert (tones(shot), subject_of(shot)) == chosen


def set_middle(scene):
    change_settings(scene, ["levels.middle=0.3"])


def set_exposure(scene):
    exposure_socket(scene).default_value = 0.5


def key_white(scene):
    effect_nodes(scene)[0].inputs["White"].keyframe_insert("default_value")


@pytest.mark.parametrize("edit", [set_middle, set_exposure, key_white])
def test_tones_set_by_hand_outlast_a_change_of_look(scene, edit):
    assert choose_look(scene, load_look("one-bit"))
    take_fit(scene, FITTED)
    edit(scene)
    before, levels = tones(scene), effect_nodes(scene)[0]
    for name in ("halftone", "two-tone"):
        assert not choose_look(scene, load_look(name))
        assert tones(scene) == before and effect_nodes(scene)[0] == levels
        assert read_look(scene).effects == load_look(name).effects

    # A fit makes them the look's again, but leaves keyframes to the user.
    take_fit(scene, FITTED)
    assert choose_look(scene, load_look("one-bit")) == (edit is not key_white)


def test_a_saved_preset_brings_its_tones(scene):
    look = load_look("one-bit")
    assert choose_look(scene, look, is_own=True)
    choose_and_fit(scene, look.with_settings(["levels.black=0.25"]), is_own=True)
    assert tones(scene)["black"] == 0.25
    assert not (errands.fit_progress(scene) or errands.note_on(scene) or is_fit_missing(scene))


def test_a_fit_that_arrives_after_the_user_has_set_the_tones_is_dropped(shot):
    choose_and_fit(shot, load_look("two-tone"), is_own=False)
    errands.take_steps()
    set_middle(shot)
    before = tones(shot)
    finish_errands()
    assert tones(shot) == before


def test_with_no_camera_the_look_is_applied_and_known_to_lack_its_fit(scene):
    scene.camera = None
    choose_and_fit(scene, load_look("one-bit"), is_own=False)
    assert is_fit_missing(scene) and read_look(scene).name == "One Bit"
    assert not ops.try_looks.poll() and not errands.fit_progress(scene)
    set_middle(scene)
    assert not is_fit_missing(scene)


def test_a_clicked_palette_fit_is_what_a_script_would_wait_for(shot):
    apply_look(shot, load_look("handheld"))
    index, before = palette_index(read_look(shot)), read_look(shot)
    start_palette_fit(shot, index)
    errands.take_steps()
    assert read_look(shot) == before and not ops.render_film.poll()
    finish_errands()
    clicked = read_look(shot)
    apply_look(shot, load_look("handheld"))
    fit_palette(shot)
    assert before != clicked == read_look(shot)


@pytest.mark.parametrize(
    "edit",
    [
        lambda scene: set_palette(scene, "#102030 #ffeedd"),
        lambda _: ops.remove_effect(index=1),
        lambda _: ops.remove_look(),
    ],
)
def test_a_palette_fit_gives_way_to_the_user(shot, edit):
    apply_look(shot, load_look("handheld"))
    start_palette_fit(shot, None)
    errands.take_steps()
    edit(shot)
    assert errands.take_steps() is None and not errands.note_on(shot)


def test_opening_a_file_stops_the_work_and_clears_its_folder(shot, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    ops.try_looks()
    errands.take_steps()
    assert list(tmp_path.glob("*/shot.blend"))
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    assert errands.take_steps() is None and not list(tmp_path.iterdir())


def test_thumbnails_show_the_unsaved_shot_and_leave_the_file_alone(shot, tmp_path, monkeypatch):
    (tmp_path / "damaged.toml").write_text("format = ")
    monkeypatch.setattr(Presets, "own_folder", lambda *_, **__: tmp_path)
    shipped = {name: LOOKS.called(name).path for name in ("anime", "one-bit")}
    monkeypatch.setattr("rushing_place.preset_files.shipped", lambda _: shipped)
    shot.objects["Cube"].location.y = 2
    before = contents()
    ops.try_looks()
    finish_errands()
    assert contents() == before and not errands.note_on(shot)

    anime, one_bit, damaged = (picture_of(each, shot) for each in LOOKS.presets())
    assert anime.parent == Path(bpy.app.tempdir) != damaged.parent
    red, green, _, _ = image_pixels(anime)[108:148, 108:148].mean(axis=(0, 1))
    assert red > 0.5 and red > 1.5 * green
    assert set(np.unique(image_pixels(one_bit))) == {0, 1}


def test_a_tried_look_is_what_choosing_it_would_render(shot, monkeypatch):
    monkeypatch.setattr(trying, "TRIAL_PIXELS", 320 * 180)
    look = load_look("pen-and-ink")
    apply_look(shot, look)
    fit_tones(shot)
    rendered = render(shot)[::-1, :, :3] / 255
    [tried] = trying.tried_on(shot, [look], as_details=False)
    assert rendered.std() > 0.05
    assert (np.abs(tried[..., :3] - rendered).max(axis=2) > 0.25).mean() < 0.002


def test_each_tried_look_sees_the_sky_at_its_own_exposure(shot):
    apply_look(shot, load_look("manga"))
    with scratch_data():
        frame = trying._TrialFrame(shot, {"surface_colour", "depth"})
        usual, brighter = (frame.inputs(stops)["surface_colour"] for stops in (0, 2))
    assert brighter[0, 0] == pytest.approx(usual[0, 0] * 4) and usual[0, 0].min() > 0
    middle = len(usual) // 2, len(usual[0]) // 2
    assert brighter[middle] == pytest.approx(usual[middle])
