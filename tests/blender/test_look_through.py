"""A white ball behind a grey wall."""

import bpy
import numpy as np
import pytest
from lit_stages import floor, lamp, light_seen
from pictures import only
from stages import ENGINES, glowing, stage

from rushing_place.blender.tree_builder import TreeBuilder, new_modifier_tree
from rushing_place.errors import UserError
from rushing_place.scene.elements.look_through import add_look_through, remove_look_through
from rushing_place.scene.library import node_group
from rushing_place.scene.look import apply_look
from rushing_place.scene.materials.assigning import assign_material
from rushing_place.scene.surfaces.shading import styled_node
from rushing_place.ui.common.upkeep import prepare_for_use

ops = bpy.ops.rushing_place


def hidden_ball(scene, engine="CYCLES"):
    stage(scene, (48, 48), engine)
    scene.camera.rotation_euler.x, scene.camera.data.clip_end = np.pi / 2, 50
    scene.render.dither_intensity, scene.cycles.samples = 0, 2
    bpy.ops.mesh.primitive_plane_add(size=4, location=(0, 5, 0), rotation=(np.pi / 2, 0, 0))
    wall = glowing(0.1)
    bpy.ops.mesh.primitive_uv_sphere_add(location=(0, 10, 0))
    return glowing(1), wall


def wiring(material):
    tree = material.node_tree
    links = {
        (link.from_socket.path_from_id(), link.to_socket.path_from_id()) for link in tree.links
    }
    return set(tree.nodes.keys()), links


def test_the_wall_opens_round_the_character_and_follows_it(scene):
    ball, _ = hidden_ball(scene)
    ops.add_look_through()
    picture = light_seen(scene)
    assert picture[21:27, 21:27].min() > 0.95
    assert picture[24, 42] == pytest.approx([0.1] * 3, abs=0.01)
    ball.location.x = 2.2
    picture = light_seen(scene)
    assert picture[24, 39].min() > 0.95
    assert picture[24, 22] == pytest.approx([0.1] * 3, abs=0.01)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_silhouette_shows_only_where_the_character_is_hidden(scene, engine):
    _, wall = hidden_ball(scene, engine)
    wall.location.x = -2
    ops.add_look_through(preset="silhouette")
    picture = light_seen(scene)
    red, _, blue = picture[24, 21]
    assert blue > 0.5 > red
    assert picture[24, 27].min() > 0.95
    assert picture[24, 13] == pytest.approx([0.1] * 3, abs=0.01)


def test_the_silhouette_has_its_colour_in_a_file_that_has_a_sky_s_groups(scene):
    hidden_ball(scene)
    node_group("sky")
    ops.add_look_through(preset="silhouette")
    red, _, blue = light_seen(scene)[24, 24]
    assert blue > 0.5 > red


def test_a_look_outlines_the_hole_of_a_blurred_shot(scene):
    """The wall and the ball are equally bright, so only the passes can show the hole."""
    ball, wall = hidden_ball(scene)
    wall.data.materials[0] = ball.active_material
    scene.render.use_motion_blur = True
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value = 20
    ops.add_look_through()
    apply_look(scene, only("outline"))
    assert (light_seen(scene)[19:29, 14:34] < 0.05).any(1).all()


def test_what_is_behind_the_character_stays_shut(scene):
    _, wall = hidden_ball(scene)
    wall.location.y = 12
    before = light_seen(scene)
    ops.add_look_through()
    assert np.abs(light_seen(scene) - before).max() < 0.01


@pytest.mark.parametrize("engine", ENGINES)
def test_an_open_roof_with_no_material_keeps_its_shadow(scene, engine):
    floor(scene, (24, 24), engine)
    scene.camera.location.z, scene.camera.data.clip_end = 5, 20
    lamp("SUN", (0, 0, 4), np.pi)
    bpy.ops.mesh.primitive_plane_add(size=3, location=(0, 0, 3))
    bpy.ops.mesh.primitive_cube_add(size=1.4, location=(0, 0, 0.7))
    bpy.context.object.hide_render = True
    scene.render.engine = "CYCLES"  # EEVEE would compile every material once more
    assert light_seen(scene)[12, 12].min() > 0.5
    scene.render.engine = engine
    ops.add_look_through()
    picture = light_seen(scene)
    assert picture[10:14, 10:14].max() < 0.2
    assert picture[0, 0].min() > 0.8


def test_the_hole_follows_a_character_that_bones_move(scene):
    ball, _ = hidden_ball(scene)
    bpy.ops.object.armature_add(location=ball.location)
    rig = bpy.context.object
    ball.vertex_groups.new(name="Bone").add(range(len(ball.data.vertices)), 1, "REPLACE")
    ball.modifiers.new("Skin", "ARMATURE").object = rig
    add_look_through(scene, [ball])
    rig.pose.bones[0].location.x = 2.2
    assert light_seen(scene)[24, 39].min() > 0.95


def test_removing_it_keeps_the_edits_made_meanwhile_and_leaves_nothing(scene):
    ball, wall = hidden_ball(scene)
    bpy.ops.mesh.primitive_cube_add()
    bare, material = bpy.context.object, wall.active_material
    node_group("silhouette")  # with its material, which stays until the file is saved
    before = wiring(material), set(bpy.data.materials), set(scene.objects), set(scene.keys())
    for preset in ("opening", "silhouette", "", ""):
        add_look_through(scene, [ball], preset)
    material.node_tree.nodes["Emission"].inputs["Strength"].default_value = 0.5
    remove_look_through(scene)
    after = wiring(material), set(bpy.data.materials), set(scene.objects), set(scene.keys())
    assert after == before
    assert material.node_tree.nodes["Emission"].inputs["Strength"].default_value == 0.5
    assert not (bare.material_slots or ball.keys())


def test_a_wall_that_is_restyled_still_opens(scene):
    ball, wall = hidden_ball(scene)
    add_look_through(scene, [ball])
    assign_material(scene, [wall], "paint")
    assert styled_node(wall.active_material).node_tree.name == "RP Paint"
    assert light_seen(scene)[24, 24].min() > 0.95
    remove_look_through(scene)
    assert light_seen(scene)[24, 24].max() < 0.2


def test_a_character_needs_a_shape(scene):
    with pytest.raises(UserError, match="Select the character"):
        add_look_through(scene, [scene.camera])


def test_one_mesh_of_a_character_stands_for_all_on_its_rig(scene):
    ops.add_mannequin(motion="stand")
    ops.toggle_clothing(piece="hat")
    body, hat = bpy.context.object.children
    hat.parent = None
    add_look_through(scene, [body], "silhouette")
    assert hat.name in scene["rp_look_through"].objects


@pytest.mark.undo
def test_a_deleted_character_leaves_the_silhouette_until_that_is_undone(scene):
    def members():
        return bpy.context.scene["rp_look_through"].objects.keys()

    add_look_through(scene, [scene.objects["Cube"]], "silhouette")
    bpy.ops.ed.undo_push()
    bpy.ops.object.delete()
    bpy.ops.ed.undo_push()
    prepare_for_use()
    assert members() == []
    bpy.ops.ed.undo()
    assert members() == ["Cube"]
    bpy.ops.ed.redo()
    assert members() == []


@pytest.mark.parametrize("kind", ["bare instance", "hidden instance", "nodes", "set", "outlined"])
def test_any_kind_of_wall_opens(scene, kind):
    ball, wall = hidden_ball(scene)
    wall.modifiers.new("Thick", "SOLIDIFY")
    if kind in ("bare instance", "nodes"):
        wall.data.materials.clear()
    if kind == "nodes":
        builder = TreeBuilder(new_modifier_tree("Wall"))
        box = builder.add("GeometryNodeMeshCube", {"Size": (4, 4, 0.1)})
        builder.add("NodeGroupOutput", {0: box.outputs[0]})
        wall.modifiers.new("Wall", "NODES").node_group = builder.tree
    elif kind != "outlined":
        wall.users_collection[0].objects.unlink(wall)
        if kind == "set":
            scene.background_set = bpy.data.scenes.new("Set")
            scene.background_set.collection.objects.link(wall)
        else:
            bpy.data.collections.new("Kit").objects.link(wall)
            bpy.ops.object.collection_instance_add(collection="Kit", location=(0, 0, 0))
            bpy.context.object.hide_viewport = kind == "hidden instance"
    slots = len(wall.material_slots)
    add_look_through(scene, [ball])
    if kind == "outlined":
        with bpy.context.temp_override(selected_objects=[wall]):
            ops.add_outline()
    assert light_seen(scene)[22:26, 22:26].min() > 0.95
    remove_look_through(scene)
    assert light_seen(scene)[22:26, 22:26].max() < 0.5 and len(wall.material_slots) == slots
