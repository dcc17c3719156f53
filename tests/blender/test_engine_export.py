"""Which objects Export for Engine writes, and with what shading and colour."""

import bpy
import pytest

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
    return [
        (each, each.data, each.hide_viewport, [m.show_viewport for m in each.modifiers])
        for each in bpy.data.objects
    ], bpy.data.meshes.keys()


def exported(path, *objects):
    """The mesh objects that come back from the file."""
    select(*objects)
    before = state()
    ops.export_model(filepath=str(path))
    assert state() == before
    bpy.ops.object.select_all(action="DESELECT")
    (bpy.ops.wm.fbx_import if path.suffix == ".fbx" else bpy.ops.import_scene.gltf)(
        filepath=str(path)
    )
    return [each for each in bpy.context.selected_objects if each.type == "MESH"]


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
