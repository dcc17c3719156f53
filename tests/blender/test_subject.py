"""Naming a look's subject, and the pass that effects get of it."""

from pathlib import Path

import bpy
import numpy as np
import pytest
from pass_stage import card, daylit, rendered
from pictures import only
from stages import ENGINES, glowing, stage

from rushing_place.effects.look import Look, Step
from rushing_place.errors import UserError
from rushing_place.scene.compositing.host_tree import look_node, look_tree
from rushing_place.scene.compositing.passes import supply
from rushing_place.scene.compositing.stack import add_effect, refresh_passes
from rushing_place.scene.fitting import fit_tones
from rushing_place.scene.look import apply_look, change_settings, exposure_socket, read_look
from rushing_place.scene.subject import set_subject, subject_of, target_named
from scripts.testbed.previewing import Previewer
from scripts.testbed.rendering import render, set_engine, set_size

ops = bpy.ops.rushing_place


def hero_before_wall(scene, engine="CYCLES"):
    """Returns the empty that a disc with a radius of 16 pixels is parented to."""
    stage(scene, (96, 64), engine, ortho=6)
    bpy.ops.mesh.primitive_plane_add(size=20, location=(0, 0, -20))
    glowing(0.2)
    bpy.ops.object.empty_add()
    rig = bpy.context.object
    bpy.ops.mesh.primitive_circle_add(vertices=128, fill_type="NGON", location=(0, 0, -5))
    glowing(0.2).parent = rig
    apply_look(scene, only("halftone"))
    return rig


@pytest.mark.parametrize("engine", ENGINES)
def test_the_pass_is_its_coverage_after_a_rename_and_another_look(scene, engine):
    rig = hero_before_wall(scene, engine)
    set_engine(scene, engine, 8)
    set_subject(scene, [rig])
    supply(scene, "subject")
    rig.children[0].name = "Ann, <again>"
    [found] = rendered(scene, "subject")
    assert found[..., 0].sum() == pytest.approx(np.pi * 16**2, rel=0.02)
    assert found[32, 48, 0] == pytest.approx(1) and found[32, 10, 0] == 0
    assert ((found > 0.1) & (found < 0.9))[..., 0].sum() > 30


def test_a_look_that_does_not_read_it_pays_nothing(scene):
    set_subject(scene, [hero_before_wall(scene)])
    assert not scene.view_layers[0].use_pass_cryptomatte_object
    assert supply(scene, "subject") == supply(scene, "subject")
    refresh_passes(scene)
    assert not scene.view_layers[0].use_pass_cryptomatte_object
    assert not [node for node in look_tree(scene).nodes if "Cryptomatte" in node.bl_idname]


def test_effects_share_one_matte_and_live_preview_draws_the_same_line(scene):
    rig = hero_before_wall(scene)
    line = Step.of("outline", on_paper=True, width=32, subject_line=3, ink="#ff0000")
    apply_look(scene, Look.of(Step.of("flat_colour"), line))
    previewer = Previewer((96, 64))

    def inks():
        return [(1 - each[..., 1]).sum() for each in (render(scene) / 255, previewer.picture())]

    assert supply(scene, "subject") is None
    plain = inks()
    set_subject(scene, [rig])
    rendered_ink, live_ink = inks()
    assert rendered_ink > plain[0] * 1.5 and live_ink == pytest.approx(rendered_ink, rel=0.15)
    [matte] = [node for node in look_tree(scene).nodes if "Cryptomatte" in node.bl_idname]
    assert len(matte.outputs["Matte"].links) == 2


def test_operators_add_and_drop_and_the_list_outlasts_a_broken_look(scene):
    rig = hero_before_wall(scene)
    bpy.ops.object.select_all(action="DESELECT")
    scene.camera.select_set(True)
    with pytest.raises(RuntimeError, match="no surface"):
        ops.choose_subject(source="SELECTION")
    rig.select_set(True)
    ops.choose_subject(source="SELECTION")
    ops.choose_subject(source="COLLECTION")
    assert subject_of(scene) == [rig, bpy.context.collection]
    ops.drop_subject(entry=1)
    look_tree(scene).nodes.remove(look_node(look_tree(scene), "displayed"))
    ops.apply_look(preset="one-bit")
    assert subject_of(scene) == [rig]


def test_what_cannot_be_a_subject_is_refused_and_the_list_stays(scene):
    rig = hero_before_wall(scene)
    set_subject(scene, [target_named(scene, "Empty")])
    for wrong in ("Empty", scene.collection, scene.camera):
        with pytest.raises(UserError):
            set_subject(scene, [wrong])
    with pytest.raises(UserError, match="Did you mean 'Empty'"):
        target_named(scene, "Emty")
    assert subject_of(scene) == [rig]


@pytest.fixture
def released():
    bpy.ops.wm.open_mainfile(filepath=str(Path(__file__).parent / "released/0.1.0/shot.blend"))
    set_engine(bpy.context.scene, "CYCLES", 1)
    return bpy.context.scene


def test_a_released_shot_takes_a_new_effect_and_a_fit_of_what_it_has(released):
    exposure_socket(released).default_value = -1
    exposure_socket(released).keyframe_insert("default_value")
    add_effect(released, Step.of("flat_colour"))
    exposure_socket(released).default_value = 0
    released.frame_set(released.frame_current)
    assert exposure_socket(released).default_value == -1
    released.frame_end = released.frame_start
    fit = fit_tones(released)
    assert "levels.white" in fit.values and "levels.shade_below" not in fit.values
    set_size(released, 48, 27)
    assert np.ptp(render(released)[..., :3]) > 100


def test_a_value_that_a_released_shot_lacks_asks_for_update_and_changes_nothing(released):
    scene, settings = released, ["levels.black=0.3", "levels.shade_below=0.25"]
    before = read_look(scene)
    with pytest.raises(UserError, match=r"no shade_below.*Update"):
        change_settings(scene, settings)
    assert read_look(scene) == before
    ops.update_groups()
    change_settings(scene, settings)
    assert read_look(scene).steps[0].values["shade_below"] == 0.25


def test_the_pass_is_sharp_under_motion_blur(scene):
    rig = hero_before_wall(scene)
    set_engine(scene, "CYCLES", 8)
    for frame, rig.location.x in ((0, -2), (2, 2)):
        rig.keyframe_insert("location", frame=frame)
    scene.render.use_motion_blur = True
    set_subject(scene, [rig])
    [found] = rendered(scene, "subject")
    assert (found[..., 0] > 0.9).sum() == pytest.approx(np.pi * 15.5**2, rel=0.05)


@pytest.mark.parametrize(("alpha", "cover"), [(0.3, 0), (0.7, 1)])
def test_what_is_partly_clear_is_wholly_the_subject_or_not_at_all(scene, alpha, cover):
    daylit(scene, (32, 32))
    veil = card(0, Alpha=alpha)
    apply_look(scene, Look.of())
    set_subject(scene, [veil])
    [found] = rendered(scene, "subject")
    assert found[11:21, 11:21] == pytest.approx(cover, abs=0.05)
