"""Marks hold on what geometry nodes and other modifiers make, move and paint."""

import bpy
import numpy as np
import pytest
from pass_stage import rendered
from sheets import (
    MARKS,
    SIZE,
    WIDTH,
    sheet,
    shifting,
    slide,
    window,
    with_nodes,
)
from stages import ENGINES, glowing, stage

from rushing_place.scene.compositing.misreadings import misreadings
from rushing_place.scene.look import apply_look, remove_look


@pytest.mark.parametrize("engine", ENGINES)
def test_marks_follow_a_mesh_that_nodes_move(scene, engine):
    stage(scene, SIZE, engine, ortho=WIDTH)
    wall = sheet(9)
    [move] = with_nodes(wall, "GeometryNodeSetPosition")
    apply_look(scene, MARKS)
    assert slide(scene, lambda x: setattr(move.inputs["Offset"], "default_value", (x, 0, 0))) < 0.02
    remove_look(scene)
    assert not wall.add_rest_position_attribute
    assert not wall.keys()


def keyed_ball(builder, is_animated=True, **settings):
    """A lumpy ball that fills the frame, and that a shape key shifts."""
    bpy.ops.mesh.primitive_uv_sphere_add(radius=WIDTH, location=(0, 0, -3 * WIDTH))
    ball = glowing(0.3)
    _, key = ball.shape_key_add(), ball.shape_key_add()
    for point in key.data:
        point.co.x += 1
    key.value = 0
    if is_animated:
        key.id_data.animation_data_create().action = bpy.data.actions.new("Shift")
    lumps = ball.modifiers.new("Lumps", "DISPLACE")
    lumps.texture, lumps.texture_coords = bpy.data.textures.new("Lumps", "CLOUDS"), "UV"
    lumps.texture.noise_scale, lumps.strength = 0.05, WIDTH / 3
    modifier = ball.modifiers.new("Builder", builder)
    for name, value in settings.items():
        setattr(modifier, name, value)
    return key


@pytest.mark.parametrize(
    ("builder", "settings"),
    [("EDGE_SPLIT", {}), ("BEVEL", {}), ("WELD", {"merge_threshold": WIDTH / 8})],
)
def test_marks_follow_a_mesh_that_is_rebuilt_after_it_is_deformed(scene, builder, settings):
    stage(scene, SIZE, ortho=WIDTH)
    key = keyed_ball(builder, **settings)
    apply_look(scene, MARKS)
    assert slide(scene, lambda x: setattr(key, "value", x)) < 0.02


def test_decimating_a_deformed_mesh_does_not_scramble_its_rest_position(scene):
    stage(scene, SIZE, ortho=WIDTH)
    keyed_ball("DECIMATE", is_animated=False, ratio=1)
    [whole] = rendered(scene, "rest")
    bpy.context.object.modifiers["Builder"].ratio = 0.7
    [decimated] = rendered(scene, "rest")
    assert np.median(np.linalg.norm(decimated - whole, axis=2)) < WIDTH * 0.02


@pytest.mark.parametrize("builder", ["BEVEL", "BOOLEAN"])
def test_a_mesh_that_is_only_modelled_by_deformers_is_left_alone(scene, builder):
    keyed_ball(builder, is_animated=False)
    apply_look(scene, MARKS)
    assert not bpy.context.object.add_rest_position_attribute


def test_what_cannot_hold_marks_as_it_bends_is_named(scene):
    stage(scene, SIZE, ortho=WIDTH)
    keyed_ball("REMESH", voxel_size=WIDTH / 2)
    bpy.ops.curve.primitive_bezier_circle_add()
    bpy.context.object.modifiers.new("Pull", "HOOK").keyframe_insert("strength")
    bpy.ops.object.text_add()
    bpy.context.object.modifiers.new("Arch", "SIMPLE_DEFORM")
    apply_look(scene, MARKS)
    assert {each.subject for each in misreadings(scene)} == {"Sphere", "BézierCircle"}


@pytest.mark.parametrize("engine", ENGINES)
def test_marks_follow_a_point_cloud(scene, engine):
    stage(scene, SIZE, engine, ortho=WIDTH)
    wall = sheet(20, size=3)
    points, paint = with_nodes(wall, "GeometryNodeMeshToPoints", "GeometryNodeSetMaterial")
    points.inputs["Radius"].default_value = 4
    paint.inputs["Material"].default_value = wall.data.materials[0]
    apply_look(scene, MARKS)
    assert slide(scene, shifting(wall)) < 0.03


def test_marks_hold_behind_a_material_that_only_nodes_set(scene):
    stage(scene, SIZE, ortho=WIDTH)
    wall = sheet(9)
    window(source := sheet(30))
    [paint] = with_nodes(sheet(4), "GeometryNodeSetMaterial")
    paint.inputs["Material"].default_value = source.data.materials[0]
    bpy.data.objects.remove(source)
    scene.cycles.samples = 64
    apply_look(scene, MARKS)
    assert slide(scene, shifting(wall)) < 0.05
