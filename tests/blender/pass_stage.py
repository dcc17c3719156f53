"""Cards under an even sky, and the passes that they give."""

import tempfile
from pathlib import Path

import bpy
from stages import stage

from rushing_place.blender.images import image_pixels
from rushing_place.blender.names import RP_PAINTED
from rushing_place.effects.look import Look
from rushing_place.scene.compositing.host_tree import look_tree
from rushing_place.scene.compositing.passes import supply
from rushing_place.scene.look import apply_look
from scripts.testbed.rendering import set_engine

ORANGE, SKY = (0.8, 0.4, 0.2), (0.3, 0.4, 0.5)


def rendered(scene, *names):
    """These frame inputs as an effect would get them, each with three channels."""
    apply_look(scene, Look.of())
    tree = look_tree(scene)
    writer = tree.nodes.new("CompositorNodeOutputFile")
    writer.format.media_type, writer.format.file_format = "IMAGE", "OPEN_EXR"
    writer.format.color_depth, writer.file_name = "32", ""
    for name in names:
        writer.file_output_items.new("RGBA", name).save_as_render = False
        tree.links.new(supply(scene, name), writer.inputs[name])
    with tempfile.TemporaryDirectory() as writer.directory:
        bpy.ops.render.render()
        found = [image_pixels(Path(writer.directory, f"{name}.exr"))[..., :3] for name in names]
    tree.nodes.remove(writer)
    return found


def daylit(scene, size, engine="CYCLES"):
    """Eight pixels to the metre, under an even sky."""
    stage(scene, size, engine, ortho=size[0] / 8)
    set_engine(scene, engine, 16 if engine == "CYCLES" else 1)
    scene.camera.data.clip_end = 20
    inputs = scene.world.node_tree.nodes["Background"].inputs
    inputs["Color"].default_value, inputs["Strength"].default_value = (*SKY, 1), 1


def card(x, y=0, size=(2, 2), z=-10, **inputs):
    bpy.ops.mesh.primitive_plane_add(size=1, location=(x, y, z))
    obj, material = bpy.context.object, bpy.data.materials.new("Card")
    obj.scale.xy = size
    obj.data.materials.append(material)
    for name, value in ({"Base_Color": (*ORANGE, 1)} | inputs).items():
        socket = material.node_tree.nodes["Principled BSDF"].inputs[name.replace("_", " ")]
        socket.default_value = value
    return obj


def middles(picture, rows=1):
    """The mean of the middle of each cell, 16 pixels square."""
    cells = picture.reshape(rows, 16, -1, 16, 3)
    return cells[:, 5:11, :, 5:11].mean(axis=(1, 3))


def switched_on(scene):
    layer = scene.view_layers[0]
    found = {name for name in layer.aovs.keys() if name == RP_PAINTED}  # noqa: SIM118
    for owner in (layer, layer.cycles, layer.eevee):
        found |= {name for name in dir(owner) if name[:9] == "use_pass_" and getattr(owner, name)}
    return found


def fog(tree, output, density):
    volume = tree.nodes.new("ShaderNodeVolumeScatter")
    volume.inputs["Density"].default_value = density
    volume.inputs["Color"].default_value = (1, 1, 1, 1)
    tree.links.new(volume.outputs[0], tree.nodes[output].inputs["Volume"])
