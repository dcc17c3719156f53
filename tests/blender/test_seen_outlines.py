"""Mesh outlines follow what is seen."""

import bmesh
import bpy
import numpy as np
import pytest
from stages import stage

from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.scene.outlines.hull import add_outline, remove_outline
from scripts.testbed.doll import cut_out, plain, shape
from scripts.testbed.rendering import render

BLUE = (0, 0, 1)
PLACE = (0, 0, -5)


@pytest.fixture(autouse=True)
def _dark_stage(scene):
    """A metre is 16 pixels."""
    stage(scene, (64, 64), ortho=4)
    scene.cycles.samples, scene.cycles.filter_width, scene.render.dither_intensity = 1, 0.01, 0


def ink(scene, obj):
    add_outline(scene, [obj], width=3, colour="#ff0000")
    return render(scene)[..., 0] > 127


def test_a_cut_out_card_gets_no_box_and_the_rest_keeps_its_line(scene):
    card = shape("plane", cut_out("Leaf", BLUE), size=1, location=(0, 0, -3))
    ball = shape("uv_sphere", plain("Ball", BLUE), radius=1.5, location=PLACE)
    card.select_set(True)
    bpy.ops.object.join()
    found = ink(scene, ball)
    assert not found[18:46, 18:46].any() and found[32].sum() == 6
    assert not bpy.data.images["Leaf"].is_float
    remove_outline(scene, [ball])
    assert not ball.modifiers and not any("RP" in each.name for each in bpy.data.images)


@pytest.mark.parametrize("kind", ["clear", "inward", "mixed", "culled"])
def test_there_is_a_line_and_no_fill(scene, kind):
    material = plain("Ball", BLUE, 0.2 if kind == "clear" else 1)
    ball = shape("uv_sphere", material, radius=1.5, location=PLACE)
    if kind == "inward":
        ball.data.flip_normals()
    if kind == "mixed":
        for face in [each for each in ball.data.polygons if int(each.center.y * 9) % 3 == 1]:
            face.flip()
    if kind == "culled":
        builder = TreeBuilder(material.node_tree)
        front = builder.math(
            "SUBTRACT", 1, builder.add("ShaderNodeNewGeometry").outputs["Backfacing"]
        )
        builder.feed(builder.tree.nodes["Principled BSDF"].inputs["Alpha"], front)
        ball.data.flip_normals()
    found = ink(scene, ball)
    assert not found[17:47, 17:47].any() and found[32].sum() == pytest.approx(6, abs=1)


def test_the_back_of_a_culled_sheet_has_neither(scene):
    sheet = shape("plane", plain("Wall", BLUE), location=PLACE)
    sheet.active_material.use_backface_culling = True
    assert ink(scene, sheet)[32].sum() == 6
    sheet.rotation_euler.x = np.pi
    assert not ink(scene, sheet).any()


def test_a_hole_has_a_line_only_if_nothing_is_just_behind_it(scene):
    eye = shape("plane", plain("Eye", BLUE), size=1.5, location=(0, 0, -5.5))
    mask = shape("grid", plain("Skin", BLUE), size=3, x_subdivisions=3, y_subdivisions=3)
    mask.location, mesh = PLACE, bmesh.new()
    mesh.from_mesh(mask.data)
    mesh.faces.remove(list(mesh.faces)[4])
    mesh.to_mesh(mask.data)
    assert ink(scene, mask)[32].sum() == 6
    eye.location.z = -8
    assert ink(scene, mask)[32].sum() == 12


def test_the_colour_can_come_from_each_material(scene):
    ball = shape("uv_sphere", plain("Left", (1, 0, 0)), radius=1.5, location=PLACE)
    ball.data.materials.append(plain("Right", (0, 1, 0)))
    for face in ball.data.polygons:
        face.material_index = face.center.x > 0
    add_outline(scene, [ball], width=3, surface_colour=1)
    left, right = render(scene)[32, [6, 57], :3]
    assert 60 < left[0] < 120 and 60 < right[1] < 120 and not (left[1:].any() or right[::2].any())
