"""Render the grove in docs/guides/trees.md. Its grass, far woods and clouds are trees too.

python3 scripts/start.py pictures/trees [WIDTH [SAMPLES]]
"""

import math
import sys

import bpy
from bpy.types import Node, NodeSocket, Object, Scene
from mathutils import Color, Vector

from rushing_place.blender.inputs import write_inputs
from rushing_place.blender.tree_builder import TreeBuilder, Wire
from rushing_place.scene.trees.groves import scatter_trees
from rushing_place.scene.trees.planting import add_tree, modifier_of
from rushing_place.scene.trees.species import load_species
from scripts import IMAGES
from scripts.testbed.found import found
from scripts.testbed.rendering import Triple, set_engine, set_size

PICTURE = IMAGES / "trees.jpg"
SUN = (-0.64, -0.46, 0.6)
TREES = [
    ("oak", -7.6, 1, 1.25),
    ("pine", -0.6, 15, 1.45),
    ("pine", 2.6, 24, 1.3),
    ("birch", 4, 2.5, 1.15),
    ("birch", 7.6, 11, 1.35),
    ("willow", 11.6, 3, 1.1),
    ("blossom", -0.4, -4, 0.7),
]


def planted(preset: str, place: Triple, scale: Triple = (1, 1, 1), **values: object) -> Object:
    tree = add_tree(bpy.context.collection, load_species(preset), place)
    tree.scale = scale
    write_inputs(found(modifier_of(tree)), {"own_light": 0.8, "direction": SUN} | values)
    return tree


def leaves(light: str, middle: str, shade: str, accent: str) -> dict[str, object]:
    return {"leaf_light": light, "leaf": middle, "leaf_shade": shade, "accent": accent}


def scatter(model: Object, middle: Triple, size: Triple, count: int) -> Object:
    bpy.ops.mesh.primitive_plane_add(size=1, location=middle)
    patch = bpy.context.object
    patch.scale, patch.hide_render = (*size, 1), True
    grove = scatter_trees(bpy.context.collection, patch, [model], count, 2)
    write_inputs(found(modifier_of(grove, "grove")), {"spacing": 0, "seed": count})
    bpy.data.objects.remove(model)
    return grove


def ramp(builder: TreeBuilder, factor: NodeSocket, stops: dict[float, str]) -> Node:
    node = builder.add("ShaderNodeValToRGB", {0: factor})
    elements = node.color_ramp.elements
    for _ in range(len(stops) - 2):
        elements.new(1)
    for element, (place, colour) in zip(elements, stops.items(), strict=True):
        shown = Color([part / 255 for part in bytes.fromhex(colour[1:])])
        element.position, element.color = place, (*shown.from_srgb_to_scene_linear()[:], 1)
    return node


def streaks(builder: TreeBuilder, place: NodeSocket, scale: Wire) -> NodeSocket:
    stretched = builder.vector_math("MULTIPLY", place, scale)
    noise = builder.add(
        "ShaderNodeTexNoise", {0: stretched, "Scale": 1, "Detail": 4, "Roughness": 0.65}
    )
    return noise.outputs[0]


def sky(scene: Scene) -> None:
    builder = TreeBuilder(scene.world.node_tree)
    way = builder.add("ShaderNodeTexCoord").outputs["Generated"]
    height = builder.vector_math("DOT_PRODUCT", way, (0.12, 0, 1))
    dragged = builder.math("MULTIPLY_ADD", streaks(builder, way, (7, 7, 45)), 0.2, height)
    stops = {0.12: "#fdf0d2", 0.25: "#cfe6e4", 0.5: "#7fb2dc"}
    colour = ramp(builder, builder.math("SNAP", dragged, 0.028), stops).outputs[0]
    builder.feed(builder.tree.nodes["Background"].inputs[0], colour)
    bpy.ops.object.light_add(type="SUN", rotation=Vector(SUN).to_track_quat("Z", "Y").to_euler())
    bpy.context.object.data.energy, bpy.context.object.data.color = 4.6, (1, 0.86, 0.58)


def meadow() -> None:
    material = bpy.data.materials.new("Meadow")
    builder = TreeBuilder(material.node_tree)
    noise = streaks(builder, builder.add("ShaderNodeNewGeometry").outputs[0], (0.3, 0.55, 1))
    bands = ramp(builder, noise, {0: "#668f58", 0.42: "#81a252", 0.5: "#9bb057", 0.58: "#b6bb68"})
    bands.color_ramp.interpolation = "CONSTANT"
    surface = builder.add("ShaderNodeBsdfDiffuse", {0: bands.outputs[0]}).outputs[0]
    builder.feed(builder.tree.nodes["Material Output"].inputs[0], surface)
    bpy.ops.mesh.primitive_plane_add(size=400)
    bpy.context.object.data.materials.append(material)


def surroundings() -> None:
    unseen_wood = {"max_scale": 0.01, "flare": 0, "density": 0, "bark": "#dfe6ea", "own_light": 1}
    far = leaves("#b9d2ae", "#8fb6ab", "#759cb0", "#a9bfc4") | {"dabs": 12, "dab_size": 1.3}
    scatter(planted("oak", (0, 0, 0), (1, 1, 1), **unseen_wood | far), (0, 75, -3), (130, 24), 46)
    cloud = leaves("#fffdf2", "#fdf3e4", "#c3cde6", "#ffe7d2") | {"dabs": 16, "dab_size": 1.1}
    for seed, (x, z, size) in enumerate([(6, 44, 3.2), (66, 42, 3.4), (-66, 18, 3)]):
        obj = planted("oak", (x, 150, z), (size * 1.5, size, size * 0.7), **unseen_wood | cloud)
        write_inputs(found(modifier_of(obj)), {"seed": seed + 3})
        obj.visible_shadow = False
    # A crown pressed nearly flat is a patch of level strokes.
    turf: dict[str, object] = {"dabs": 2, "dab_size": 1.2, "dab_width": 0.7, "own_light": 0.8}
    turf |= {"direction": (0, -1, 0.3)}
    turf |= leaves("#e0dc80", "#a9c45e", "#6fa468", "#f3e6a0") | {"accents": 0.1}
    grass = planted("oak", (0, 0, 0), (0.7, 0.7, 0.07), **unseen_wood | turf)
    grass_grove = scatter(grass, (0, 2, -0.3), (44, 34), 80)
    grass_grove.visible_shadow = grass_grove.visible_diffuse = False


def main(width: int = 1200, samples: int = 8) -> None:
    scene = bpy.context.scene
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    sky(scene)
    scene.world.cycles.sampling_method = "NONE"
    meadow()
    surroundings()
    for seed, (preset, x, y, size) in enumerate(TREES):
        planted(preset, (x, y, 0), (size,) * 3, seed=seed + 1)
    scene.camera.location, scene.camera.rotation_euler = (0.6, -21, 2.8), (math.pi / 2, 0, 0)
    lens = scene.camera.data
    lens.lens, lens.shift_y, lens.clip_end = 32, 0.09, 500
    set_size(scene, width, width * 17 // 32)
    set_engine(scene, "CYCLES", samples)
    scene.cycles.diffuse_bounces, scene.cycles.filter_width = 1, 1.2
    scene.view_settings.view_transform = "Standard"
    scene.render.image_settings.file_format, scene.render.image_settings.quality = "JPEG", 62
    scene.render.filepath = str(PICTURE)
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
