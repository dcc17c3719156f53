"""Each instance of a collection has its objects' outlines, made for its own place."""

import bpy
import numpy as np
import pytest
from stages import ENGINES, glowing, stage

from rushing_place.scene.library import node_group
from rushing_place.scene.outlines.hull import add_outline, keep_in_step, remove_outline
from scripts.testbed.line_width import line_widths
from scripts.testbed.rendering import render


def props(scene, engine="CYCLES"):
    """A collection outside the scene. Its cube is far from where any copy is put."""
    stage(scene, (96, 72), engine)
    collection = bpy.data.collections.new("Props")
    return collection, cube_in(collection, (0, 0, -30))


def cube_in(collection, location):
    bpy.ops.mesh.primitive_cube_add(location=location)
    cube = glowing(1)
    cube.users_collection[0].objects.unlink(cube)
    collection.objects.link(cube)
    collection.instance_offset = 0, 0, -30
    return cube


def instance(collection, holder, location=(0, 0, 0)):
    empty = bpy.data.objects.new("Copy", None)
    empty.instance_type, empty.instance_collection = "COLLECTION", collection
    empty.location = location
    holder.objects.link(empty)
    return empty


def coverage(scene):
    scene.render.film_transparent = True
    return render(scene)[..., 3] / 255


def band(scene, cube):
    """How much the outline adds to each side of the middle row, in pixels."""
    lined = coverage(scene)[36].sum()
    remove_outline(scene, [cube])
    return (lined - coverage(scene)[36].sum()) / 2


@pytest.mark.parametrize("engine", ENGINES)
def test_a_near_copy_has_the_width_and_not_the_far_originals_hull(scene, engine):
    collection, cube = props(scene, engine)
    scene.cycles.samples = 16
    empty = instance(collection, scene.collection, (0, 0, -10))
    add_outline(scene, [cube], width=4)
    assert band(scene, cube) == pytest.approx(4, abs=0.4)
    assert not empty.modifiers


@pytest.mark.parametrize(("z", "turn", "scale"), [(-8, 0.6, 1), (-20, 2, 1), (-60, 4, -5)])
def test_a_later_copy_has_an_even_line(scene, z, turn, scale):
    collection, cube = props(scene)
    add_outline(scene, [cube], width=4)
    empty = instance(collection, scene.collection, (0, 0, z))
    empty.rotation_euler, empty.scale = (turn, 0.5, turn), (scale,) * 3
    keep_in_step(scene)
    assert line_widths(scene, "CYCLES", fine=2) == pytest.approx((4, 4), abs=0.8)


@pytest.mark.parametrize("levels", [2, 3, 4, 5])
def test_copies_two_deep_have_one_line_and_deeper_ones_do_not_vanish(scene, levels):
    collection, cube = props(scene)
    scene.cycles.samples = 16
    for _ in range(levels - 1):
        inner, collection = collection, bpy.data.collections.new("Outer")
        instance(inner, collection, (0, 0, -30))
        collection.instance_offset = 0, 0, -30
    instance(collection, scene.collection, (0, 0, -10))
    add_outline(scene, [cube], width=4)
    assert coverage(scene)[36, 48] == 1
    width = band(scene, cube)
    assert levels > 2 or width == pytest.approx(4, abs=0.4)


def test_each_object_keeps_its_own_values_in_a_copy(scene):
    collection, red = props(scene)
    scene.cycles.samples, scene.cycles.filter_width = 1, 0.01
    blue, _bare = (cube_in(collection, (x, 0, -30)) for x in (4, -4))
    instance(collection, scene.collection, (0, 0, -20))
    before = coverage(scene)
    add_outline(scene, [red], width=2, colour="#ff0000")
    add_outline(scene, [blue], width=4, colour="#0000ff")
    row = render(scene)[36].astype(int)
    assert (row[:, 0] - row[:, 2] > 100).sum() == 4
    assert (row[:, 2] - row[:, 0] > 100).sum() == 8
    assert np.array_equal(coverage(scene)[:, :36], before[:, :36])


def test_an_instances_own_outline_replaces_the_inherited_one(scene):
    collection, cube = props(scene)
    scene.cycles.samples = 16
    empty = instance(collection, scene.collection, (0, 0, -10))
    bare = coverage(scene)[36].sum()
    add_outline(scene, [cube], width=6)
    add_outline(scene, [empty], width=2)
    assert (coverage(scene)[36].sum() - bare) / 2 == pytest.approx(2, abs=0.4)
    remove_outline(scene, [empty])
    assert band(scene, cube) == pytest.approx(6, abs=0.4)


def test_a_hidden_object_leaves_no_line_in_a_copy(scene):
    collection, cube = props(scene)
    instance(collection, scene.collection, (0, 0, -10))
    add_outline(scene, [cube])
    cube.hide_render = True
    assert not coverage(scene).any()


def test_a_copy_keeps_its_lamp_and_what_materials_read_from_its_objects(scene):
    collection, cube = props(scene)
    bpy.ops.object.light_add(type="SUN")
    sun = bpy.context.object
    sun.users_collection[0].objects.unlink(sun)
    collection.objects.link(sun)
    cube.active_material, cube["tint"] = bpy.data.materials.new("Tinted"), (0.0, 1.0, 0.0)
    tree = cube.active_material.node_tree
    tint = tree.nodes.new("ShaderNodeAttribute")
    tint.attribute_type, tint.attribute_name = "OBJECT", "tint"
    tree.links.new(tint.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    instance(collection, scene.collection, (0, 0, -10))
    before = render(scene)[36, 48].astype(int)
    add_outline(scene, [cube])
    assert before[1] > before[0] + 30
    assert render(scene)[36, 48] == pytest.approx(before, abs=3)


def test_an_instance_of_a_linked_collection_inherits_its_lines(scene, tmp_path):
    collection, cube = props(scene)
    scene.cycles.samples = 16
    empty = instance(collection, scene.collection, (0, 0, -10))
    bare = coverage(scene)[36].sum()
    add_outline(scene, [cube], width=4)
    bpy.data.libraries.write(str(tmp_path / "props.blend"), {collection})
    bpy.data.batch_remove([empty, cube, collection])
    with bpy.data.libraries.load(str(tmp_path / "props.blend"), link=True) as (_, linked):
        linked.collections = ["Props"]
    instance(linked.collections[0], scene.collection, (0, 0, -10))
    assert (coverage(scene)[36].sum() - bare) / 2 == pytest.approx(4, abs=0.4)


@pytest.mark.undo
def test_a_line_that_was_inherited_between_steps_can_be_undone(scene):
    collection, cube = props(scene)
    instance(collection, scene.collection, (0, 0, -10))
    bpy.ops.ed.undo_push()
    cube.modifiers.new("Outline", "NODES").node_group = node_group("mesh_outline")
    bpy.ops.ed.undo_push()
    render(scene)
    assert bpy.data.objects["Copy"].modifiers
    for step, count in ((bpy.ops.ed.undo, 0), (bpy.ops.ed.redo, 1)):
        step()
        bpy.context.view_layer.update()
        assert len(bpy.data.objects["Copy"].modifiers) == count
