"""Set Up Character and `cel-face`, on a doll whose head is a ball with a nose."""

import math

import bpy
import numpy as np
import pytest
from mathutils import Matrix
from stages import stage

import rushing_place
from rushing_place.blender.inputs import read_inputs, write_inputs
from rushing_place.errors import UserError
from rushing_place.scene.characters.setting_up import revert_character, set_up_character
from rushing_place.scene.compositing.alpha_textures import Lookup
from rushing_place.scene.faces.shaping import ball_of
from rushing_place.scene.materials.assigning import assign_material, revert_material
from rushing_place.scene.outlines.hull import add_outline
from rushing_place.scene.people.mannequin import add_mannequin
from rushing_place.scene.sight.small_copies import small_copy
from rushing_place.scene.surfaces.shading import material_keys, styled_node
from scripts.testbed.doll import RADIUS, add_doll, plain, shape
from scripts.testbed.rendering import render, set_engine

ops = bpy.ops.rushing_place
CHEEKS = np.s_[18:30, 14:58]
"""Below the eyes, on a picture of 72 pixels in which the head's radius is 30."""


@pytest.fixture
def doll(scene):
    stage(scene, (72, 72))
    scene.cycles.samples, scene.render.dither_intensity = 1, 0
    scene.cycles.filter_width = scene.render.filter_size = 0.01
    bpy.ops.object.light_add(type="SUN")
    bpy.context.object.data.energy, bpy.context.object.data.angle = 3, 0
    rig = add_doll(scene)
    for obj in scene.objects:
        obj.select_set(obj == rig)
    return rig


def light_from(scene, degrees):
    """So far round from the camera towards +X, and level."""
    scene.objects["Sun"].rotation_euler = (math.pi / 2, 0, math.radians(degrees))


def shade(scene):
    """Where skin is in shade. It is redder than the hair, the coat and the eye."""
    red, green = np.moveaxis(render(scene)[..., :2], -1, 0)
    return (red > 170) & (green < 195)


def test_the_action_says_what_it_chose_and_reverts_whole(scene, doll):
    scene.view_settings.view_transform = "AgX"
    add_outline(scene, [scene.objects["Trunk"]], width=5)
    before, names = render(scene), set(scene.objects.keys())
    [chosen] = set_up_character(scene, [scene.objects["Card"]])
    assert chosen == ("Doll", "J_Bip_C_Head", ["Mask"], ["Card"], ["Fringe"])
    assert scene.view_settings.view_transform == "Standard"
    ops.set_up_character()
    assert len(scene.objects) == len(names) + 1
    assert read_inputs(scene.objects["Trunk"].modifiers[-1])["width"] == 5
    ops.revert_character()
    assert set(scene.objects.keys()) == names and not ops.revert_character.poll()
    assert [len(scene.objects[name].modifiers) for name in ("Card", "Trunk")] == [1, 2]
    mask = scene.objects["Mask"]
    assert mask.visible_raycast and mask.shadow_terminator_normal_offset == 0
    assert np.array_equal(render(scene), before)


def test_the_edge_of_shade_is_one_curve_from_any_side_and_the_nose_casts_none(scene, doll):
    normals = [each.vector[:] for each in scene.objects["Mask"].data.corner_normals]
    ops.set_up_character()
    for degrees in range(0, 360, 30):
        light_from(scene, degrees)
        found = shade(scene)[CHEEKS]
        assert np.diff(found, axis=1).sum(axis=1).max() <= 1
        assert np.abs(np.diff(found.sum(axis=1))).max() <= 2
        # Two bands part where N·L is 0.16.
        edge = math.sin(math.radians(abs(180 - abs(180 - degrees))) - math.acos(0.16))
        assert found[-1].mean() == pytest.approx(np.clip(0.5 + edge * 30 / 44, 0, 1), abs=0.08)
    mesh = scene.objects["Mask"].evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    assert np.allclose([each.vector[:] for each in mesh.corner_normals], normals, atol=1e-4)


def test_the_ball_follows_the_bone_with_no_extension(scene, doll, tmp_path):
    ops.set_up_character()
    light_from(scene, 70)
    first = render(scene)
    doll.pose.bones[0].location.x = scene.camera.location.x = 1
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "doll.blend"))
    bpy.ops.preferences.addon_disable(module=rushing_place.__name__)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "doll.blend"), use_scripts=False)
    assert (render(bpy.context.scene) != first)[12:].any(axis=-1).mean() < 0.005


def test_hair_and_the_set_cast_the_same_shadows_in_both_engines(scene, doll):
    ops.set_up_character()
    ops.remove_outline()
    scene.objects["Card"].hide_render = scene.objects["Trunk"].hide_render = True
    scene.objects["Fringe"].material_slots[0].link = "DATA"  # One shader fewer to compile.
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value = 10
    light_from(scene, 45)
    # EEVEE's shadows are coarse under an orthographic camera.
    scene.camera.data.type, scene.camera.data.lens = "PERSP", 40
    scene.camera.location.y = -0.35
    # Its shadow covers the face below z = -0.05.
    shape("cube", plain("Wall", (0, 0, 0)), size=1, location=(1.5, -1.5, -0.55))
    masks = []
    for engine in ("CYCLES", "BLENDER_EEVEE"):
        set_engine(scene, engine, 1)
        masks.append(shade(scene))
        column = masks[-1][:, 45]
        assert column[14:19].all() and not column[24:44].any() and column[48:52].any()
    assert (masks[0] & masks[1]).sum() / (masks[0] | masks[1]).sum() > 0.9


def test_the_preset_alone_finds_its_head_and_takes_it_away_again(scene, doll):
    mask = scene.objects["Mask"]
    assign_material(scene, [mask], "cel-face")
    scene.view_layers[0].update()
    ball = ball_of(mask)
    assert ball.parent_bone == "J_Bip_C_Head"
    assert ball.matrix_world.median_scale == pytest.approx(RADIUS, rel=0.05)
    revert_material([mask])
    assert len(mask.modifiers) == 1 and not any(each.type == "EMPTY" for each in scene.objects)


def test_a_part_that_was_taken_for_hair_can_be_made_face(scene, doll):
    ops.set_up_character()
    fringe, mask = scene.objects["Fringe"], scene.objects["Mask"]
    assign_material(scene, [fringe], "cel-face")
    assert read_inputs(fringe.modifiers["Head Shape"])["face"] == 1
    assert ball_of(fringe) == ball_of(mask)


def test_a_figure_of_one_mesh_has_a_face_only_on_its_head(scene):
    rig = add_mannequin(scene.collection)
    rig.rotation_euler.z = 2
    with pytest.raises(UserError, match="bone"):
        set_up_character(scene, [rig], head="haed")
    assert set_up_character(scene, [rig])[0].head == "head"
    [body] = [each for each in rig.children if each.type == "MESH"]
    mesh = body.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    on_face = [each.vector.x > 0.5 for each in mesh.attributes["rp_face"].data]
    heights = np.array([each.co.z for each in mesh.vertices])
    assert heights[on_face].min() > 1.5 and all(np.array(on_face)[heights > 1.7])
    assert ball_of(body).matrix_world.translation.z == pytest.approx(1.68, abs=0.04)


def test_with_no_head_all_of_it_gets_plain_cel(scene):
    [chosen] = set_up_character(scene, [scene.objects["Cube"]])
    assert "no head" in str(chosen) and material_keys(scene.objects["Cube"]) == {"cel"}
    with pytest.raises(UserError, match="Select a character"):
        set_up_character(scene, [scene.camera])


def test_shade_and_line_can_be_painted(scene, doll):
    ops.set_up_character()
    light_from(scene, 0)
    mask = bpy.context.view_layer.objects.active = scene.objects["Mask"]
    scene.render.film_transparent = True
    write_inputs(mask.modifiers[-1], {"width": 4})
    for operator in (ops.paint_shade, ops.paint_line_width):
        operator()
        bpy.ops.object.mode_set(mode="OBJECT")
    assert not shade(scene)[CHEEKS].any()
    left = [each.index for each in mask.data.vertices if each.co.x < -1]
    for index in left:
        mask.data.color_attributes.active_color.data[index].color = (1, 0, 0, 1)
    mask.vertex_groups.active.add(left, 0, "REPLACE")
    mask.data.update()
    assert shade(scene)[24, [20, 50]].tolist() == [True, False]
    assert np.flatnonzero(render(scene)[36, :, 3])[[0, -1]] == pytest.approx((6, 69), abs=1)


def test_hair_shines_in_a_band_and_skin_shades_warm(scene, doll):
    mask = scene.objects["Mask"]
    scene.objects["Fringe"].hide_render = True
    light_from(scene, 180)
    assign_material(scene, [mask], "cel")
    red, _, blue = render(scene)[30, 30, :3] / 255
    assert red / blue > 1.3 * (0.9 / 0.55) ** (1 / 2.2) * 0.85
    plain_picture = render(scene)[:, 30, 1].astype(int)
    write_inputs(styled_node(mask.active_material), {"shine": 1, "shine_streaks": 0})
    rows = np.flatnonzero(render(scene)[:, 30, 1] > plain_picture + 10)
    assert 1 <= len(rows) == np.ptp(rows) + 1 <= 5 and 48 < rows.mean() < 60


def test_reverting_gives_back_an_earlier_preset_and_the_shadow_settings(scene, doll):
    trunk = scene.objects["Trunk"]
    assign_material(scene, [trunk], "paint")
    painted = trunk.active_material.name
    ops.set_up_character()
    revert_material([trunk])
    assert trunk.shadow_terminator_normal_offset == 0
    ops.set_up_character()
    ops.revert_character()
    assert trunk.active_material.name == painted and material_keys(trunk) == {"paint"}


def test_a_copy_that_is_set_up_again_gets_its_own_ball_and_keeps_its_values(scene, doll):
    bpy.data.materials["Hair"].name, scene.objects["Fringe"].name = "Brown", "Hair"
    ops.set_up_character()
    write_inputs(styled_node(scene.objects["Trunk"].active_material), {"shine": 0.25})
    for obj in scene.objects:
        obj.select_set(obj.type in ("ARMATURE", "MESH"))
    bpy.ops.object.duplicate()
    [chosen] = set_up_character(scene, bpy.context.selected_objects)
    assert chosen.hair == ["Hair.001"]
    assert ball_of(scene.objects["Mask.001"]).parent.name == "Doll.001"
    assert ball_of(scene.objects["Mask"]).parent == doll
    assert read_inputs(styled_node(scene.objects["Trunk.001"].active_material))["shine"] == 0.25


@pytest.mark.parametrize("has_rig", [True, False])
def test_a_copy_has_its_own_ball_and_deleting_leaves_nothing(scene, doll, has_rig):
    scene.view_settings.view_transform, names = "AgX", {"Camera", "Sun"}
    if not has_rig:
        scene.objects["Mask"].name = "Head"
        for obj in doll.children:
            obj.modifiers.clear()
        bpy.data.objects.remove(doll)

    def select_character(objects):
        for obj in scene.objects:
            obj.select_set(obj in objects and obj.type in ("ARMATURE", "MESH"))
        return bpy.context.selected_objects

    first = select_character(list(scene.objects))
    ops.set_up_character()
    light_from(scene, 70)
    before = render(scene)
    bpy.ops.object.duplicate()
    copies = bpy.context.selected_objects
    for obj in [scene.camera, *(each for each in copies if not each.parent)]:
        obj.location.x += 1
    assert (render(scene) != before).any(axis=-1).mean() < 0.01
    for objects, balls in ((first, 1), (copies, 0)):
        assert scene.view_settings.view_transform == "Standard"
        select_character(objects)
        bpy.ops.object.delete()
        assert sum(each.type == "EMPTY" for each in bpy.data.objects) == balls
    assert set(bpy.data.objects.keys()) == names and scene.view_settings.view_transform == "AgX"


@pytest.mark.undo
def test_copies_keep_their_own_balls_through_undo_and_redo(scene, doll):
    def holders():
        bpy.context.view_layer.update()
        masks = [each for each in bpy.data.objects if each.name.startswith("Mask")]
        assert sum(each.type == "EMPTY" for each in bpy.data.objects) == len(masks)
        return [ball_of(each).parent.name for each in masks]

    ops.set_up_character()
    for obj in scene.objects:
        obj.select_set(obj.type in ("ARMATURE", "MESH"))
    bpy.ops.ed.undo_push()
    steps = [holders()]
    for copy in ("Doll.001", "Doll.002"):
        bpy.ops.object.duplicate("EXEC_DEFAULT", True)
        steps.append([*steps[-1], copy])
        assert holders() == steps[-1]
        for _ in range(2):
            bpy.data.objects[copy].location.x += 1
            bpy.ops.ed.undo_push()
            steps.append(steps[-1])
    for move, expected in ((bpy.ops.ed.undo, steps[-2::-1]), (bpy.ops.ed.redo, steps[1:])):
        for step in expected:
            move()
            assert holders() == step


@pytest.mark.parametrize("way", ["nodes", "particles", "background"])
def test_the_view_stays_while_a_character_is_shown_indirectly(scene, doll, tmp_path, way):
    scene.view_settings.view_transform = "AgX"
    ops.set_up_character()
    cast = bpy.data.collections.new("Cast")
    for obj in (doll, *doll.children):
        obj.users_collection[0].objects.unlink(obj)
        cast.objects.link(obj)
    bpy.ops.mesh.primitive_plane_add()
    if way == "nodes":
        bpy.ops.node.new_geometry_nodes_modifier()
        tree = bpy.context.object.modifiers[0].node_group
        source = tree.nodes.new("GeometryNodeCollectionInfo")
        source.inputs[0].default_value = cast
        tree.links.new(source.outputs[0], tree.nodes["Group Output"].inputs[0])
    elif way == "particles":
        settings = bpy.context.object.modifiers.new("", "PARTICLE_SYSTEM").particle_system.settings
        settings.count, settings.render_type, settings.instance_collection = 1, "COLLECTION", cast
    else:
        scene.background_set = bpy.data.scenes.new("Set")
        scene.background_set.collection.children.link(cast)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    assert scene.view_settings.view_transform == "Standard"
    revert_character(scene, [doll])
    assert scene.view_settings.view_transform == "AgX"


def test_a_bumpy_neck_under_loose_hair_has_one_edge_of_shade(scene, doll):
    trunk = scene.objects["Trunk"]
    trunk.data.materials[0] = bpy.data.materials["Skin"]
    for vertex in trunk.data.vertices:
        vertex.co += vertex.normal * (vertex.index % 3) * 0.5
    scene.objects["Fringe"].data.transform(Matrix.Translation((6, -2, -24)))
    ops.set_up_character()
    scene.objects["Fringe"].visible_camera = False
    scene.camera.location.z = -0.18
    for degrees in (40, 70, -70):
        light_from(scene, degrees)
        assert np.diff(shade(scene)[10:36, 12:60], axis=1).sum(axis=1).max() <= 1
    light_from(scene, 0)
    column = shade(scene)[:, 36]
    assert column[54:56].all() and not column[20:36].any()


def test_an_overridden_character_reverts_after_reopening(scene, doll, tmp_path):
    library, shot = str(tmp_path / "doll.blend"), str(tmp_path / "shot.blend")
    cast = bpy.data.collections.new("Cast")
    for obj in (doll, *doll.children):
        cast.objects.link(obj)
    bpy.data.libraries.write(library, {cast})
    bpy.data.batch_remove([cast, *cast.objects])
    with bpy.data.libraries.load(library, link=True) as (_, wanted):
        wanted.collections = ["Cast"]
    layer = bpy.context.view_layer
    wanted.collections[0].override_hierarchy_create(scene, layer, do_fully_editable=True)
    set_up_character(scene, scene.objects)
    bpy.ops.wm.save_as_mainfile(filepath=shot)
    bpy.ops.wm.open_mainfile(filepath=shot)
    mask = bpy.context.scene.objects["Mask"]
    revert_character(bpy.context.scene, [mask])
    assert mask.active_material.name == "Skin" and len(mask.modifiers) == 1
    assert mask.visible_raycast and mask.shadow_terminator_normal_offset == 0


def test_lines_read_a_texture_with_its_unsaved_paint(scene):
    image = bpy.data.images.new("Painted", 4, 4)
    image.pixels = [1, 0, 0, 1] * 16
    assert small_copy(Lookup(image, "", "Color", "REPEAT", "Linear")).pixels[:4] == (1, 0, 0, 1)
