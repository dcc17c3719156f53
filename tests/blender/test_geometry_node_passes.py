"""Marks hold on what geometry nodes make, move and paint."""

import bpy
import pytest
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
from stages import ENGINES, stage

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
