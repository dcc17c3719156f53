"""Where a character's head is found, and so where its ball goes."""

import math

import bmesh
import bpy
import numpy as np
import pytest
from stages import stage

from rushing_place.scene.characters.setting_up import set_up_character
from rushing_place.scene.faces.shaping import ball_of
from rushing_place.ui.common.upkeep import prepare_for_use
from scripts.testbed.doll import RADIUS, add_doll


@pytest.fixture
def doll(scene):
    stage(scene, (72, 72))
    rig = add_doll(scene)
    for obj in scene.objects:
        obj.select_set(obj == rig)
    return rig


def ball_place(scene):
    bpy.context.view_layer.update()
    world = ball_of(scene.objects["Mask"]).matrix_world
    return [*world.translation, world.median_scale]


BALL = pytest.approx([0, -0.02, 0, RADIUS], abs=0.002)
"""The nose is a radius from its middle."""


def test_half_a_face_with_a_mirror_modifier_is_a_whole_one(scene, doll):
    face, half = scene.objects["Mask"], bmesh.new()
    half.from_mesh(face.data)
    bmesh.ops.delete(half, geom=[each for each in half.verts if each.co.x < -0.01])
    half.to_mesh(face.data)
    face.modifiers.new("Mirror", "MIRROR")
    set_up_character(scene, [doll])
    assert ball_place(scene) == BALL


@pytest.mark.parametrize("named", ["", "head"])
def test_a_face_may_hang_from_another_chain_than_the_bone_that_bends_the_skull(scene, doll, named):
    bpy.context.view_layer.objects.active = doll
    bpy.ops.object.mode_set(mode="EDIT")
    bones = doll.data.edit_bones
    for name, parent in {"head": "", "ORG": "head", "DEF-nose": "ORG"}.items():
        bone = bones.new(name)
        bone.tail, bone.parent = (0, 0, 0.2), bones.get(parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    copying = doll.pose.bones["J_Bip_C_Head"].constraints.new("COPY_TRANSFORMS")
    copying.target, copying.subtarget = doll, "ORG"
    # The front of the face is the nose's, and the trunk has the same skin.
    face, trunk = scene.objects["Mask"], scene.objects["Trunk"]
    front = [each.index for each in face.data.vertices if each.co.y < 1]
    face.vertex_groups[0].remove(front)
    face.vertex_groups.new(name="DEF-nose").add(front, 1, "REPLACE")
    trunk.data.materials[0] = face.active_material
    with bpy.context.temp_override(active_object=face, selected_editable_objects=[face, trunk]):
        bpy.ops.object.join()

    set_up_character(scene, [doll], head=named)
    assert ball_place(scene) == BALL
    mesh = face.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    weights = np.array([each.vector.x for each in mesh.attributes["rp_face"].data])
    lowest = np.argmin([each.co.z for each in mesh.vertices])
    assert weights[front].min() > 0.99 and weights[lowest] == 0


def test_the_ball_and_the_gaps_outlast_applying_transforms(scene, doll):
    doll.scale *= 2
    doll.location *= 2
    set_up_character(scene, [doll])
    before, trunk = ball_place(scene), scene.objects["Trunk"]
    gap = trunk.shadow_terminator_normal_offset * trunk.matrix_world.median_scale
    for obj in doll.children:
        obj.select_set(obj.type == "MESH")
    bpy.ops.object.transform_apply()
    prepare_for_use()
    assert ball_place(scene) == pytest.approx(before, abs=1e-4)
    assert trunk.shadow_terminator_normal_offset == pytest.approx(gap, rel=1e-3)


def test_a_head_with_no_rig_faces_as_its_object_does(scene):
    bpy.ops.mesh.primitive_monkey_add(rotation=(0, 0, math.pi / 2))
    head = bpy.context.object
    head.name = "Head"
    set_up_character(scene, [head])
    bpy.context.view_layer.update()
    assert ball_of(head).matrix_world.col[0].xyz[:] == pytest.approx((0, 1.367, 0), abs=1e-3)
