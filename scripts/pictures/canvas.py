"""Render docs/images/canvas.jpg: a brush whose trail turns winter into summer.

python3 scripts/start.py pictures/canvas
"""

import math
import random
from pathlib import Path

import bpy
from bpy.types import Material, Object, Scene
from mathutils import Color, Vector

from rushing_place.blender.inputs import field_named, write_inputs
from rushing_place.blender.tree_builder import TreeBuilder, Wire
from rushing_place.scene.canvas.box import add_canvas, mask_of
from rushing_place.scene.canvas.paintable import make_paintable
from rushing_place.scene.canvas.strokes import paint
from rushing_place.scene.canvas.trails import record_trail
from rushing_place.scene.people.shapes import Shapes
from rushing_place.scene.trees.planting import add_tree, modifier_of
from rushing_place.scene.trees.species import load_species
from scripts import IMAGES
from scripts.testbed.found import found
from scripts.testbed.rendering import set_engine, set_size

PICTURE = IMAGES / "canvas.jpg"
# The brush's x, y and radius, every ten frames.
SWEEP = [(24, 22, 13), (13, 9, 10), (8, 0, 7), (4, -5, 3.6), (-0.5, -6.5, 1.9), (-4.8, -4, 0.8)]
TREES = [  # species, x, y, scale, turn
    ("oak", 0.9, 3, 1.15, 0.4),
    ("blossom", 9.8, -1.5, 1.05, 2),
    ("oak", 15.5, 13, 1.1, 3),
    ("oak", 9.5, 20, 0.8, 5),
    ("winter", -12, 3, 1, 1),
    ("winter", -13, 19, 0.8, 4),
    ("winter", -6.5, 24, 0.55, 2),
]


def height(x: float, y: float) -> float:
    far = max(y - 8, 0) / 22
    return 0.3 * math.sin(x * 0.3 + 1) * math.cos(y * 0.25) + far**2 * (2 + math.sin(x * 0.17 + 2))


def brushed(colours: str, size: float = 1, glow: float = 0, rise: float = 0) -> Material:
    """Strokes of these colours. With `rise`, they run from first to last over that height."""
    material = bpy.data.materials.new("Brushed")
    builder = TreeBuilder(material.node_tree)
    position = builder.add("ShaderNodeNewGeometry").outputs["Position"]
    wires: dict[int, Wire] = {
        0: builder.vector_math("DIVIDE", position, [size] * 3),
        1: (-0.15, 0.45, 0.9),
        2: 0.5,
    }
    strokes = bpy.data.node_groups["RP Canvas Strokes"]
    value = builder.add("ShaderNodeGroup", wires, node_tree=strokes).outputs[0]
    if rise:
        level = builder.vector_math("DOT_PRODUCT", position, (0, 0, 1 / rise))
    else:
        patches = builder.add("ShaderNodeTexNoise", {0: position, "Scale": 0.2, "Detail": 0})
        level = builder.math("MULTIPLY_ADD", patches.outputs[0], 1.4, -0.2)
    value = builder.math("MULTIPLY_ADD", builder.math("SUBTRACT", value, 0.5), 0.35, level)
    ramp = builder.add("ShaderNodeValToRGB", {0: value})
    stops, codes = ramp.color_ramp.elements, colours.split()
    stops.remove(stops[1])
    for at, code in enumerate(codes):
        colour = Color([part / 255 for part in bytes.fromhex(code)]).from_srgb_to_scene_linear()
        (stops.new(at / (len(codes) - 1)) if at else stops[0]).color = (*colour[:], 1)
    lit = builder.add("ShaderNodeBsdfDiffuse", {0: ramp.outputs[0]}).outputs[0]
    surface = builder.add("ShaderNodeMixShader", {0: glow, 1: lit, 2: ramp.outputs[0]})
    builder.feed(builder.tree.nodes["Material Output"].inputs[0], surface.outputs[0])
    material.cycles.emission_sampling = "NONE"
    return material


def add_land(scene: Scene, canvas: Object) -> None:
    bpy.ops.mesh.primitive_grid_add(size=70, x_subdivisions=70, y_subdivisions=70)
    ground = bpy.context.object
    for vertex in ground.data.vertices:
        vertex.co.z = height(vertex.co.x, vertex.co.y)
    ground.data.shade_smooth()
    ground.data.materials.append(brushed("b9c6ea dde5f8 f8f8ff ffffff", 1.8, 0.15))
    meadow = brushed("3f8a55 72ad3e a9cc48 e2e070", 1.4, 0.15)
    make_paintable(scene, canvas, [ground], material=meadow)

    bpy.ops.mesh.primitive_plane_add(size=90, location=(0, 31, 0), rotation=(math.pi / 2, 0, 0))
    sky = bpy.context.object
    sky.visible_shadow = sky.visible_diffuse = False
    sky.data.materials.append(brushed("f6e2da dcd5e4 b0b6d4 8793bd", 7, 1, rise=22))
    summer = brushed("fff6d2 d5efe6 86c8ee 4a9be0", 7, 1, rise=22)
    make_paintable(scene, canvas, [sky], material=summer)


def add_specks(scene: Scene, canvas: Object) -> None:
    """Flowers and grass that paint reveals, and snowflakes that it hides."""
    chance, flowers, snow = random.Random(2), Shapes(), Shapes()
    petals = [brushed(code, glow=0.8) for code in ("f0503c", "fffbe8", "ffd640", "f0503c")]
    blades = [brushed(code, glow=0.7) for code in ("4c9448", "86b840", "bcd658")]
    for _ in range(220):
        middle, petal = (chance.uniform(-6, 20), chance.uniform(-11, 10)), chance.choice(petals)
        for _ in range(9):
            x, y = (chance.gauss(part, 0.45) for part in middle)
            z, tall, lean = height(x, y), chance.uniform(0.15, 0.4), chance.gauss(0.04, 0.07)
            blade = [(x - 0.03, y, z), (x + 0.03, y, z), (x + lean, y, z + tall)]
            flowers.polygon(chance.choice(blades), blade)
            if chance.random() < 0.6:
                flowers.ball(petal, (x + lean, y, z + tall), chance.uniform(0.035, 0.065))
    for _ in range(700):
        place = chance.uniform(-22, 3), chance.uniform(-8, 24), chance.uniform(0, 15)
        snow.ball(petals[1], place, chance.uniform(0.025, 0.055))
    make_paintable(scene, canvas, [flowers.to_object("Flowers", scene.collection)], "REVEAL")
    flakes = snow.to_object("Snow", scene.collection)
    flakes.visible_shadow = False
    make_paintable(scene, canvas, [flakes], "HIDE")


def add_trees(scene: Scene, canvas: Object) -> None:
    for seed, (species, x, y, scale, turn) in enumerate(TREES):
        tree = add_tree(scene.collection, load_species(species), (x, y, height(x, y)))
        tree.scale, tree.rotation_euler.z = [scale] * 3, turn
        write_inputs(found(modifier_of(tree)), {"seed": seed})
        if species != "winter":
            leaves = getattr(*field_named(found(modifier_of(tree)), "leaf_paint"))
            make_paintable(scene, canvas, [tree], "REVEAL", only=leaves)


def add_brush(scene: Scene, canvas: Object) -> None:
    """An empty paints, and a paintbrush stands where it ends."""
    tip = bpy.data.objects.new("Tip", None)
    scene.collection.objects.link(tip)
    for step, (x, y, radius) in enumerate(SWEEP):
        tip.location, tip.scale = (x, y, height(x, y) + radius * 0.25), [radius] * 3
        for path in ("location", "scale"):
            tip.keyframe_insert(path, frame=step * 10 + 1)
    scene.frame_end = 56
    record_trail(scene, canvas, tip, softness=0.55)
    scene.frame_set(56)

    brush = Shapes()
    for material, outline in [  # heights and radii
        (brushed("4f9a3a a9cc48", 0.3, 0.35), [(0, 0.01), (0.2, 0.12), (0.5, 0.23), (0.7, 0.26)]),
        (brushed("a87848 e8c890", 0.3, 0.35), [(0.7, 0.26), (0.95, 0.23), (1.15, 0.15)]),
        (brushed("e8b040", glow=0.3), [(1.15, 0.16), (1.2, 0.17), (1.7, 0.12)]),
        (brushed("c8382e", glow=0.3), [(1.7, 0.12), (2.3, 0.15), (4.3, 0.06), (4.36, 0.01)]),
    ]:
        turns = [step / 24 * math.tau for step in range(24)]
        rings = [[(r * math.cos(a), r * math.sin(a), z) for a in turns] for z, r in outline]
        brush.loft(material, rings)
    made = brush.to_object("Brush", scene.collection)
    made.location = tip.location - Vector((0, 0, 0.22))
    made.rotation_euler = (0, -0.4, 0)


def winter_into_summer() -> Scene:
    scene = bpy.context.scene
    bpy.data.objects.remove(scene.objects["Cube"])
    canvas = add_canvas(scene, size=80, resolution=200)
    write_inputs(mask_of(canvas).nodes["Border"], {"stroke_size": 1.7, "across": (-0.3, 0.5, 0.8)})
    add_land(scene, canvas)
    add_specks(scene, canvas)
    add_trees(scene, canvas)
    add_brush(scene, canvas)
    paint(canvas, [(13, 31, 3), (15, 31, 10), (21, 31, 19), (30, 31, 9)], 11, softness=0.7)
    paint(canvas, [(5, 2.5, 5), (4, 2.5, 9)], 4.6, softness=0.6)

    scene.camera.location, scene.camera.rotation_euler = (0.5, -26, 5.4), (1.52, 0, 0)
    scene.camera.data.lens = 35
    sun = scene.objects["Light"]
    sun.data.type, sun.rotation_euler = "SUN", (0.45, 0.8, 0)
    sun.data.energy, sun.data.color, sun.data.angle = 2.7, (1, 0.9, 0.68), 0.02
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.42, 0.5, 0.72, 1)
    scene.view_settings.view_transform = "Standard"
    return scene


def write_picture(path: Path, width: int = 1200, samples: int = 16) -> None:
    scene = winter_into_summer()
    set_size(scene, width, width // 2)
    set_engine(scene, "CYCLES", samples)
    scene.cycles.diffuse_bounces, scene.cycles.filter_width = 0, 1.2
    scene.render.image_settings.file_format, scene.render.image_settings.quality = "JPEG", 70
    scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    write_picture(PICTURE)
