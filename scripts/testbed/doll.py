"""A rigged bust, built as imported characters are: small in scale, with cards and a nose."""

import math

import bpy
import numpy as np
from bpy.types import Material, Object, Scene
from mathutils import Matrix

from .rendering import Triple

RADIUS = 0.1
"""Of its head, whose middle is the world's origin."""


def plain(name: str, colour: Triple, alpha: float = 1) -> Material:
    material = bpy.data.materials.new(name)
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*colour[:], 1)
    inputs["Alpha"].default_value = alpha
    return material


def cut_out(name: str, colour: Triple) -> Material:
    """It is clear outside a disc that is half as wide as its UVs."""
    material, image = plain(name, colour), bpy.data.images.new(name, 64, 64, alpha=True)
    pixels = np.ones((64, 64, 4), np.float32)
    pixels[..., 3] = np.hypot(*np.mgrid[-1:1:64j, -1:1:64j]) < 0.5
    image.pixels.foreach_set(pixels.ravel())
    image.pack()
    tree = material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    tree.links.new(texture.outputs["Alpha"], tree.nodes["Principled BSDF"].inputs["Alpha"])
    return material


def shape(kind: str, material: Material, **how: object) -> Object:
    getattr(bpy.ops.mesh, f"primitive_{kind}_add")(**how)
    obj = bpy.context.object
    obj.data.materials.append(material)
    if kind == "uv_sphere":
        obj.data.shade_smooth()
    return obj


def add_doll(scene: Scene) -> Object:
    """It faces -Y, as does the scene's camera. Returns its rig."""
    bpy.ops.object.armature_add(radius=0.2, location=(0, 0, -0.1))
    rig = bpy.context.object
    rig.name, rig.data.bones[0].name = "Doll", "J_Bip_C_Head"
    skin = plain("Skin", (0.9, 0.7, 0.55))
    face = shape("uv_sphere", skin, radius=RADIUS, segments=16, ring_count=10)
    min(face.data.vertices, key=lambda vertex: vertex.co.y).co.y -= 0.02
    upright = (math.pi / 2, 0, 0)
    eyes = shape("plane", cut_out("Iris", (0.1, 0.3, 0.8)), size=0.05, rotation=upright)
    eyes.location = (0.045, -0.103, 0.01)
    fringe = shape("cube", plain("Hair", (0.2, 0.05, 0.02)), location=(0, -0.1, 0.075))
    fringe.scale = (0.07, 0.01, 0.025)
    body = shape("uv_sphere", plain("Coat", (0.2, 0.5, 0.3)), radius=0.12, location=(0, 0, -0.23))
    bpy.context.view_layer.update()
    for name, obj in {"Mask": face, "Card": eyes, "Fringe": fringe, "Trunk": body}.items():
        obj.data.transform(Matrix.Scale(100, 4) @ obj.matrix_world)
        obj.name, obj.parent = name, rig
        obj.matrix_basis = rig.matrix_world.inverted() @ Matrix.Scale(0.01, 4)
        obj.modifiers.new("Armature", "ARMATURE").object = rig
        if obj != body:
            group = obj.vertex_groups.new(name="J_Bip_C_Head")
            group.add(range(len(obj.data.vertices)), 1, "REPLACE")
    scene.camera.location, scene.camera.rotation_euler = (0, -2, 0), upright
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", RADIUS * 2.4
    return rig
