"""The ground, the sky, and what grows and falls: each is one thing in winter, another in summer."""

from math import cos, pi, sin
from random import Random

from bpy.types import Collection, Material, Object, Scene
from mathutils import Euler, Matrix

from ...scene.canvas.paintable import make_paintable
from ...scene.people.gait import ease
from ...scene.people.keying import key_values
from ...scene.people.shapes import Point, Shapes, oval, steps
from . import paints

SKY_RADIUS = 34


def height(x: float, y: float) -> float:
    """Level where he walks, and rising to banks behind."""
    return ease(y, 2, 26) * (0.8 + 0.6 * sin(x * 0.2 + 0.4)) + 0.2 * ease(y, 2, 6) * sin(x * 0.6)


def add_ground(scene: Scene, collection: Collection, canvas: Object) -> None:
    shapes, reach = Shapes(), steps(-SKY_RADIUS, SKY_RADIUS, 48)
    snow = paints.ground("Snow", "#c9cede #dfe2ec #f2f2f6 #ffffff", "#9aa3c4")
    shapes.loft(snow, [[(x, y, height(x, y)) for x in reach] for y in reach], solid=False)
    meadow = paints.ground("Meadow", "#5c9e4c #8cbe44 #b9d450 #ece678", "#6f9fb4")
    make_paintable(scene, canvas, [shapes.to_object("Ground", collection)], material=meadow)


def add_sky(scene: Scene, collection: Collection, canvas: Object) -> None:
    """A dome, since paint needs a surface to show on."""
    shapes = Shapes()
    levels = [(SKY_RADIUS * sin(a), SKY_RADIUS * cos(a)) for a in steps(-0.1, pi / 2 - 0.02, 12)]
    winter = paints.sky("Winter Sky", "#d9d6dc #a9abbb #787d94 #555a72", 17)
    shapes.loft(winter, [oval((0, 0, z), radius, radius, 48) for z, radius in levels])
    dome = shapes.to_object("Sky", collection)
    dome.visible_shadow = False
    summer = paints.sky("Summer Sky", "#fff4cc #c5ebe8 #74c0ee #3f8fdc", 17, cloud="#fffaf0")
    make_paintable(scene, canvas, [dome], material=summer)


def add_flowers(scene: Scene, collection: Collection, canvas: Object) -> None:
    chance, shapes = Random(4), Shapes()
    colours = {
        "Poppy": "#f0482f",
        "Daisy": "#fffbe8",
        "Buttercup": "#ffd338",
        "Bluebell": "#7c86ea",
    }
    petals = [paints.flat(*each) for each in colours.items()]
    blades = [paints.flat("Grass", code) for code in ("#3f8a4c", "#7ab43e", "#c2dc5a")]
    for _ in range(330):
        middle = chance.gauss(-0.5, 5), chance.gauss(0, 3.6)
        petal = chance.choices(petals, (4, 3, 3, 1))[0]
        for _ in range(9):
            x, y = (chance.gauss(part, 0.25) for part in middle)
            z, tall, lean = height(x, y), chance.uniform(0.1, 0.3), chance.gauss(0.05, 0.05)
            blade = [(x - 0.02, y, z), (x + 0.02, y, z), (x + lean, y, z + tall)]
            shapes.placement = Matrix.Identity(4)
            shapes.polygon(chance.choice(blades), blade)
            if chance.random() < 0.5:
                _speck(shapes, petal, blade[2], chance.uniform(0.028, 0.055), chance)
    flowers = shapes.to_object("Flowers", collection)
    flowers.visible_shadow = False
    make_paintable(scene, canvas, [flowers], "REVEAL")


def add_flurries(scene: Scene, collection: Collection, canvas: Object, frames: range) -> None:
    """Snow that paint hides, and petals that it reveals, on the same wind."""
    chance = Random(7)
    for name, code, mode, count, drift in (
        ("Snowflakes", "#ffffff", "HIDE", 2200, (3, 0, -4.5)),
        ("Petals", "#ffd3e0", "REVEAL", 700, (6, 0, -2)),
    ):
        shapes, material = Shapes(), paints.flat(name, code)
        for _ in range(count):
            place = chance.uniform(-14, 9), chance.uniform(-1.5, 9), chance.uniform(0, 11)
            _speck(shapes, material, place, chance.uniform(0.014, 0.024) + place[1] * 0.003, chance)
        flurry = shapes.to_object(name, collection)
        flurry.visible_shadow = False
        key_values(flurry, "location", (frames[0], frames[-1]), [(0, 0, 0), drift])
        make_paintable(scene, canvas, [flurry], mode)


def _speck(shapes: Shapes, material: Material, at: Point, radius: float, chance: Random) -> None:
    tilt = Euler((chance.gauss(1.1, 0.3), 0, chance.gauss(0, 0.5)))
    shapes.placement = Matrix.LocRotScale(at[:], tilt, None)
    shapes.polygon(material, oval((0, 0, 0), radius, radius, 6))
