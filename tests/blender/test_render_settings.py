"""What a shot sets for its render as a whole, under looks that draw from passes."""

import bpy
import numpy as np
import pytest
from pass_stage import ORANGE, SKY, card, daylit, rendered
from pictures import only
from stages import ENGINES

from rushing_place.blender.links import relink
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.presets import load_look, shipped_looks
from rushing_place.scene.compositing.host_tree import find_look_tree
from rushing_place.scene.compositing.misreadings import misreadings
from rushing_place.scene.compositing.sharp_scene import find_sharp_scene
from rushing_place.scene.compositing.titles import laid_before_look
from rushing_place.scene.compositing.tone import balance_node
from rushing_place.scene.fitting import fit_tones
from rushing_place.scene.limiting import limit_effect
from rushing_place.scene.look import apply_look, remove_look
from rushing_place.scene.subject import set_subject
from rushing_place.ui.common.upkeep import prepare_for_use
from scripts.testbed.rendering import new_tree, render

SIZE = 48, 32
ON_CARD, IN_SKY = (16, 24), (2, 2)


@pytest.fixture
def orange(scene):
    daylit(scene, SIZE)
    return card(0)


def notes(scene):
    return {each.subject: each.text for each in misreadings(scene)}


def test_every_look_can_be_given_to_a_workbench_shot(scene, orange):
    scene.render.engine = "BLENDER_WORKBENCH"
    for name in shipped_looks():
        apply_look(scene, load_look(name))
        assert len(scene.view_layers) == 1
    apply_look(scene, load_look("two-tone"))
    assert not notes(scene)


def test_workbench_is_drawn_from_its_picture_and_depth_until_the_engine_changes(scene, orange):
    apply_look(scene, load_look("comic"))
    set_subject(scene, [orange])
    limit_effect(scene, 2, [orange])
    scene.render.engine, scene.display.shading.light = "BLENDER_WORKBENCH", "FLAT"
    orange.active_material.diffuse_color = 0, 0, 0.8, 1
    fit_tones(scene)
    red, _, blue, _ = render(scene)[ON_CARD]
    assert blue > 150 and red < 80
    assert "EEVEE or Cycles" in notes(scene)["Render Engine"]
    scene.render.engine = "CYCLES"
    assert "Render Engine" not in notes(scene)
    [colour] = rendered(scene, "surface_colour")
    assert colour[ON_CARD] == pytest.approx(ORANGE, abs=0.05)


def test_light_and_sky_take_the_white_balance_and_follow_its_changes(scene, orange):
    view = scene.view_settings
    view.use_white_balance, view.white_balance_temperature = True, 3200
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (
        *np.array(view.white_balance_whitepoint) * 0.4,
        1,
    )
    colour, light = rendered(scene, "surface_colour", "light")
    for grey in (colour[IN_SKY], light[ON_CARD]):
        assert grey / grey.mean() == pytest.approx(1, abs=0.03)
    assert colour[ON_CARD] == pytest.approx(ORANGE, abs=0.05)

    def warmth():
        """With only upkeep to carry a change to the passes."""
        red, _, blue = render(scene)[IN_SKY][:3].astype(float)
        return red / blue

    apply_look(scene, only("flat_colour", saturation=1))
    [temperature] = (s for s in balance_node(scene).inputs if s.identifier == "Input Temperature")
    temperature.keyframe_insert("default_value", frame=1)
    temperature.default_value = 6500
    temperature.keyframe_insert("default_value", frame=2)
    scene.frame_set(2)
    assert warmth() > 1.4
    scene.frame_set(1)
    assert warmth() == pytest.approx(1, abs=0.05)
    balance_node(scene).mute = True
    assert warmth() > 1.4
    remove_look(scene)
    assert find_look_tree(scene) is None


def test_surfaces_keep_their_colours_in_a_wide_working_space(scene, orange):
    before = rendered(scene, "surface_colour", "light")
    bpy.ops.wm.set_working_color_space(working_space="ACEScg", convert_colors=True)
    colour, light = rendered(scene, "surface_colour", "light")
    assert colour[ON_CARD] == pytest.approx(before[0][ON_CARD], abs=0.02)
    assert colour[IN_SKY] == pytest.approx(SKY, abs=0.01)
    assert light[ON_CARD] == pytest.approx(before[1][ON_CARD], abs=0.02)


def test_under_a_material_override_nothing_is_a_window(scene, orange):
    card(0, z=-5, size=(1, 1), Alpha=0.2)
    assert rendered(scene, "depth")[0][ON_CARD][0] == pytest.approx(10)
    scene.view_layers[0].material_override = bpy.data.materials.new("Clay")
    assert rendered(scene, "depth")[0][ON_CARD][0] == pytest.approx(5)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_holdout_is_in_no_pass_that_lines_come_from(scene, engine):
    daylit(scene, SIZE, engine)
    card(-2), card(0, z=-5, size=(2, 8))
    bpy.context.object.is_holdout = scene.render.film_transparent = True
    depth, normal, number = rendered(scene, "depth", "normal", "object_id")
    assert depth[16, 8, 0] == pytest.approx(10) and depth[ON_CARD][0] > 1e9
    assert not normal[ON_CARD].any() and number[ON_CARD][0] == 0


@pytest.mark.parametrize("engine", ENGINES)
def test_the_back_of_a_culled_wall_is_seen_through_where_the_engine_hides_it(scene, engine):
    daylit(scene, SIZE, engine)
    card(0), card(0, z=-2, size=(1, 1), Alpha=0.2)
    wall = card(0, z=-5, size=(9, 9))
    wall.rotation_euler.x, wall.active_material.use_backface_culling = np.pi, True
    depth, rest = rendered(scene, "depth", "rest")
    assert depth[ON_CARD][0] == pytest.approx(5 if engine == "CYCLES" else 10, rel=0.01)
    assert abs(rest[16, 18, 2]) < 0.01  # its own place, and not the world's


def test_freestyles_lines_are_left_out_of_the_sky_too_and_named(scene, orange):
    scene.render.use_freestyle, scene.render.line_thickness = True, 3
    lines = scene.view_layers[0].freestyle_settings.linesets
    (lines[0] if lines else lines.new("Lines")).linestyle.color = 1, 0, 0
    colour, picture = rendered(scene, "surface_colour", "picture")
    assert picture[16, 14] == pytest.approx((1, 0, 0), abs=0.1)
    assert colour[16, 14] == pytest.approx(SKY, abs=0.02)
    apply_look(scene, load_look("comic"))
    assert "Freestyle" in notes(scene)
    apply_look(scene, load_look("halftone"))
    assert not notes(scene)


def test_another_scene_behind_the_shot_is_its_backdrop_and_is_named(scene, orange):
    behind = bpy.data.scenes.new("Set")
    behind.render.engine, behind.cycles.samples, behind.camera = "CYCLES", 1, scene.camera
    behind.cycles.use_denoising, behind.world = False, scene.world.copy()
    behind.world.node_tree.nodes["Background"].inputs["Color"].default_value = 0, 0.5, 0, 1
    scene.render.film_transparent = True
    tree, output = new_tree(scene)
    add = TreeBuilder(tree).add
    back, front = (add("CompositorNodeRLayers", scene=each).outputs[0] for each in (behind, scene))
    relink(add("CompositorNodeAlphaOver", {0: back, 1: front}).outputs[0], output)
    [colour] = rendered(scene, "surface_colour")
    assert colour[IN_SKY] == pytest.approx((0, 0.5, 0), abs=0.02)
    assert colour[ON_CARD] == pytest.approx(ORANGE, abs=0.05)
    apply_look(scene, load_look("comic"))
    assert "Background Scene" in notes(scene)["Set"]
    remove_look(scene)
    relink(add("CompositorNodeAlphaOver", {0: front, 1: back}).outputs[0], output)
    apply_look(scene, load_look("comic"))
    assert "Set" in notes(scene)


def test_a_tree_that_is_shared_with_the_scene_that_it_names_keeps_its_backdrop(scene, orange):
    scene.render.film_transparent = True
    tree, output = new_tree(scene)
    add = TreeBuilder(tree).add
    wires = {0: (0, 0.5, 0), 1: add("CompositorNodeRLayers", scene=scene).outputs[0]}
    relink(add("CompositorNodeAlphaOver", wires).outputs[0], output)
    apply_look(copy := scene.copy(), load_look("comic"))
    assert laid_before_look(copy).backdrops and not notes(copy)


def test_an_edit_and_its_shot_both_name_what_the_strip_gets_wrong(scene, orange):
    edit = bpy.data.scenes.new("Edit")
    strip = edit.sequence_editor_create().strips.new_scene("Shot", scene, 1, 1)
    assert not notes(edit)
    scene.camera.data.dof.use_dof = True
    apply_look(scene, load_look("lines"))
    strip.scene_camera = scene.camera.copy()
    assert notes(edit) == notes(scene) and notes(edit).keys() == {"Edit", "Shot"}
    edit.view_settings.view_transform, strip.scene_camera = "Standard", None
    assert not notes(edit) and not notes(scene)


def test_a_blurred_shot_that_was_copied_without_the_extension_is_mended_on_opening(
    scene, orange, tmp_path
):
    scene.camera.data.dof.use_dof = True
    apply_look(scene, load_look("lines"))
    prepare_for_use()
    copy = scene.copy()
    copy.name, copy.compositing_node_group = "Copy", scene.compositing_node_group.copy()
    for node in copy.compositing_node_group.nodes:
        if getattr(node, "scene", None) == scene:
            node.scene = copy
    bpy.data.libraries.write(str(tmp_path / "shots.blend"), {scene, copy})
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "shots.blend"))
    assert all(find_sharp_scene(bpy.data.scenes[name]) for name in ("Scene", "Copy"))
