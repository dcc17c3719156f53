"""Small scenes whose pictures are known in advance."""

import bpy

from scripts.testbed.rendering import set_engine, set_size

ENGINES = ["CYCLES", "BLENDER_EEVEE"]


def stage(scene, size, engine="CYCLES", ortho=None):
    """An empty black scene, with a camera at the origin that looks down Z."""
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    scene.camera.location = scene.camera.rotation_euler = (0, 0, 0)
    scene.camera.data.clip_end = 5000
    if ortho:
        scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", ortho
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value = 0
    scene.view_settings.view_transform = "Standard"
    set_size(scene, *size)
    set_engine(scene, engine, samples=8 if engine == "CYCLES" else 2)


def glowing(light):
    """Make the active object give out this much light, and reflect none."""
    material = bpy.data.materials.new("Glow")
    nodes = material.node_tree.nodes
    emission = nodes.new("ShaderNodeEmission")
    emission.inputs["Strength"].default_value = light
    material.node_tree.links.new(emission.outputs[0], nodes["Material Output"].inputs[0])
    bpy.context.object.data.materials.append(material)
    return bpy.context.object
