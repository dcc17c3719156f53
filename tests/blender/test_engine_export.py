"""Which objects Export for Engine writes, and with what shading and colour."""

import bpy
import numpy as np
import pytest
from mathutils import Color

from rushing_place.blender.arrays import read_array
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.scene.lighting.lamps import shown_layer_objects
from rushing_place.scene.outlines.tangents import corner_vertices

ops = bpy.ops.rushing_place
both_formats = pytest.mark.parametrize("suffix", [".fbx", ".glb"])


@pytest.fixture
def cube(scene):
    return scene.objects["Cube"]


def select(*objects):
    for each in bpy.context.view_layer.objects:
        each.select_set(each in objects)
    bpy.context.view_layer.objects.active = objects[0]


def state():
    return (
        [
            (each, each.data, each.hide_viewport, [m.show_viewport for m in each.modifiers])
            for each in bpy.data.objects
        ],
        [*bpy.data.meshes, *bpy.data.images],
        [len(m.node_tree.nodes) for m in bpy.data.materials],
    )


def exported(path, *objects):
    """The mesh objects that come back from the file, without empty ones."""
    select(*objects)
    before = state()
    ops.export_model(filepath=str(path))
    assert state() == before
    bpy.ops.object.select_all(action="DESELECT")
    (bpy.ops.wm.fbx_import if path.suffix == ".fbx" else bpy.ops.import_scene.gltf)(
        filepath=str(path)
    )
    return [e for e in bpy.context.selected_objects if e.type == "MESH" and e.data.vertices]


def extents(objects):
    """From where to where each reaches along X."""
    places = ([(obj.matrix_world @ v.co).x for v in obj.data.vertices] for obj in objects)
    return sorted((round(min(each), 3), round(max(each), 3)) for each in places)


def child_of(parent, name, x, is_rendered=False):
    bpy.ops.mesh.primitive_cube_add(location=(x, 0, 0))
    child = bpy.context.object
    child.name, child.parent, child.hide_render = name, parent, not is_rendered
    return child


def cut_in_half(cube):
    cutter = child_of(cube, "Cutter", 1)
    cutter.scale = 1, 2, 2
    cube.modifiers.new("Cut", "BOOLEAN").object = cutter
    return cutter


def instance_of(scene, *objects):
    empty = bpy.data.objects.new("Instance", None)
    empty.instance_type, empty.instance_collection = "COLLECTION", bpy.data.collections.new("Prop")
    for each in objects:
        each.users_collection[0].objects.unlink(each)
        empty.instance_collection.objects.link(each)
    scene.collection.objects.link(empty)
    bpy.context.view_layer.update()
    return empty


@both_formats
def test_children_that_do_not_render_stay_behind_but_for_colliders(scene, cube, tmp_path, suffix):
    cutter = cut_in_half(cube)
    child_of(cutter, "Knob", 4, is_rendered=True)
    child_of(cube, "UCX_Cube", 10)
    spare, spares = child_of(cube, "Spare", 20, True), bpy.data.collections.new("Spares")
    spare.users_collection[0].objects.unlink(spare)
    spares.objects.link(spare)
    spares.hide_render = True
    scene.collection.children.link(spares)
    path = tmp_path / f"cube{suffix}"
    assert extents(exported(path, cube)) == [(-1, 0), (4, 6), (9, 11)]
    assert extents(exported(path, cutter)) == [(0, 2), (4, 6)]


@both_formats
def test_a_control_that_does_not_render_goes_as_a_joint(scene, cube, tmp_path, suffix):
    control = child_of(cube, "Control", 0)
    control.data.materials.append(None)
    control.material_slots[0].link, control.active_material = "OBJECT", cube.active_material
    child_of(control, "Body", 4, is_rendered=True)
    for frame, control.location.x in ((6, 10), (1, 0)):
        control.keyframe_insert("location", frame=frame)
    back = exported(tmp_path / f"cube{suffix}", cube)
    assert control.active_material == cube.active_material
    assert extents(back) == [(-1, 1), (3, 5)]
    scene.frame_set(9)
    assert extents(back) == [(-1, 1), (13, 15)]


@both_formats
def test_a_model_in_a_collection_that_does_not_render_goes_whole(cube, tmp_path, suffix):
    cut_in_half(cube)
    child_of(cube, "Knob", 4, is_rendered=True)
    cube.users_collection[0].hide_render = True
    assert not shown_layer_objects(bpy.context.scene)
    assert extents(exported(tmp_path / f"cube{suffix}", cube)) == [(-1, 0), (3, 5)]


@both_formats
def test_a_stylised_instance_goes_as_the_objects_that_render(scene, cube, tmp_path, suffix):
    cutter = cut_in_half(cube)
    cutter.shape_key_add()
    inner = instance_of(scene, cube, cutter)
    select(inner)
    ops.assign_material(preset="cel")
    outer = instance_of(scene, inner)
    outer.location.x = 5
    select(outer)
    ops.assign_material(preset="cel")
    assert inner.modifiers and outer.modifiers
    assert extents(exported(tmp_path / f"prop{suffix}", outer)) == [(4, 5)]


@both_formats
def test_shape_keys_go_with_auto_smooth(scene, tmp_path, suffix):
    bpy.ops.mesh.primitive_cylinder_add(vertices=16)
    drum = bpy.context.object
    bpy.ops.object.shade_auto_smooth()
    drum.shape_key_add()
    for point in drum.shape_key_add(name="Lean").data:
        point.co.x += point.co.z
    ops.assign_material(preset="cel")
    [back] = exported(tmp_path / f"drum{suffix}", drum)
    assert not drum.show_only_shape_key
    assert back.active_material.name.startswith(drum.active_material.name)
    basis, lean = (read_array(each.data, "co", 3) for each in back.data.shape_keys.key_blocks)
    assert abs(lean - basis).max() == pytest.approx(1)
    turn = np.array(back.matrix_world.to_3x3()).T
    normals = read_array(back.data.corner_normals, "vector", 3) @ turn
    is_cap = abs(normals[:, 2]) > 0.999
    outwards = (basis @ turn)[corner_vertices(back.data)] * (1, 1, 0)
    assert is_cap.sum() == 2 * 14 * 3
    assert normals[~is_cap] == pytest.approx(outwards[~is_cap], abs=0.01)


@pytest.mark.parametrize("preset", [None, "cel"])
@pytest.mark.parametrize("kind", ["ShaderNodeTexImage", "ShaderNodeTexNoise"])
def test_fbx_gets_a_texture_and_its_tint(cube, tmp_path, preset, kind):
    builder, tint = TreeBuilder(cube.active_material.node_tree), (0.25, 0.5, 1)
    texture = builder.add(kind)
    if is_image := kind == "ShaderNodeTexImage":
        texture.image = bpy.data.images.new("Skin", 4, 4)
        texture.image.pixels = [0.8, 0.8, 0.8, 1] * 16  # 0.604 as light
        texture.image.filepath_raw = str(tmp_path / "skin.png")
        texture.image.save()
    wires = {0: 1, 6: texture.outputs["Color"], 7: tint}
    mix = builder.add("ShaderNodeMix", wires, data_type="RGBA", blend_type="MULTIPLY")
    base = builder.tree.nodes["Principled BSDF"].inputs["Base Color"]
    builder.feed(base, (1, 0, 0) if is_image or preset else tint)
    builder.feed(base, mix.outputs[2])
    if preset:
        ops.assign_material(preset=preset)
    links = cube.active_material.node_tree.links
    before = {(link.from_socket, link.to_socket) for link in links}, base.default_value[:]
    [back] = exported(tmp_path / "cube.fbx", cube)
    found = back.active_material.node_tree.nodes["Principled BSDF"].inputs["Base Color"]
    if is_image:
        shown = Color(found.links[0].from_node.image.pixels[:3]).from_srgb_to_scene_linear()
        assert shown[:] == pytest.approx(np.multiply(tint, 0.604), abs=0.005)
    assert found.default_value[:3] == ((1, 1, 1) if is_image else tint)
    assert ({(link.from_socket, link.to_socket) for link in links}, base.default_value[:]) == before


@both_formats
def test_objects_that_stand_on_a_model_as_particles_go_where_they_stand(cube, tmp_path, suffix):
    tuft = child_of(None, "Tuft", 9, is_rendered=True)
    cube.location.x = 3
    cube.modifiers.new("Tufts", "PARTICLE_SYSTEM")
    settings = cube.particle_systems[0].settings
    settings.type, settings.count, settings.render_type = "HAIR", 4, "OBJECT"
    settings.instance_object = tuft
    select(tuft)
    ops.add_outline()
    places = {
        round(each.matrix_world.translation.x, 3)
        for each in bpy.context.evaluated_depsgraph_get().object_instances
        if each.particle_system
    }
    settings.display_percentage = 25
    cube.modifiers.new("Off", "PARTICLE_SYSTEM").show_render = False
    cube.particle_systems[1].settings = settings
    found = [each for each in exported(tmp_path / f"a{suffix}", cube) if "Tuft" in each.name]
    assert len(found) == 4
    assert {round(each.matrix_world.translation.x, 3) for each in found} == places
