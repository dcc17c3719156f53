"""Materials of brush strokes, for the ground and the sky in each season."""

from bpy.types import Material, NodeSocket

from ...blender.colours import colour_light
from ...blender.tree_builder import TreeBuilder, Wire
from ..shading import diffuse, emission, finish, map_range, new_material, position


def flat(name: str, code: str, *, shade: str = "") -> Material:
    """One unlit colour. With a `shade`, it is lit, and shows that where no light falls."""
    material, builder = new_material(name, colour_light(code))
    if shade:
        return _finish(material, builder, colour_light(code), colour_light(shade))
    return _finish(material, builder, None, colour_light(code))


def ground(name: str, codes: str, shade: str) -> Material:
    """Drifts of these colours, which `shade` multiplies in shadow."""
    material, builder = new_material(name, colour_light(codes.split()[1]))
    level = builder.math("MULTIPLY_ADD", _streaks(builder, (0.3, 0.8, 0.8)), 2.6, -0.8)
    paint = _ramp(builder, level, codes)
    return _finish(
        material, builder, paint, builder.vector_math("MULTIPLY", paint, colour_light(shade))
    )


def sky(name: str, codes: str, height: float, cloud: str = "") -> Material:
    """These colours from the horizon up to a height, dragged sideways."""
    material, builder = new_material(name, colour_light(codes.split()[-1]))
    level = builder.vector_math("DOT_PRODUCT", position(builder), (0, 0, 1 / height))
    streaks = _streaks(builder, (0.07, 0.07, 0.26))
    level = builder.math("MULTIPLY_ADD", builder.math("SUBTRACT", streaks, 0.5), -0.9, level)
    paint = _ramp(builder, builder.math("SNAP", level, 0.07), codes)
    if cloud:
        cover = map_range(builder, streaks, 0.56, 0.6)
        wires: dict[int, Wire] = {0: cover, 6: paint, 7: colour_light(cloud)}
        paint = builder.add("ShaderNodeMix", wires, data_type="RGBA").outputs[2]
    return _finish(material, builder, None, paint)


def _streaks(builder: TreeBuilder, scale: tuple[float, float, float]) -> NodeSocket:
    place = builder.vector_math("MULTIPLY", position(builder), scale)
    wires: dict[int | str, Wire] = {0: place, "Scale": 1, "Detail": 2, "Roughness": 0.6}
    return builder.add("ShaderNodeTexNoise", wires).outputs[0]


def _ramp(builder: TreeBuilder, level: NodeSocket, codes: str) -> NodeSocket:
    node, each = builder.add("ShaderNodeValToRGB", {0: level}), codes.split()
    stops = node.color_ramp.elements
    stops.remove(stops[1])
    for at, code in enumerate(each):
        (stops.new(at / (len(each) - 1)) if at else stops[0]).color = colour_light(code)
    return node.outputs[0]


def _finish(material: Material, builder: TreeBuilder, lit: Wire, unlit: Wire) -> Material:
    shader = None if lit is None else diffuse(builder, lit)
    return finish(material, builder, shader, emission(builder, unlit))
