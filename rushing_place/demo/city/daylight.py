"""The city's day, in greys, and the materials that read it."""

import numpy as np
from bpy.types import Collection, Material, NodeOutputs, Scene

from ...blender.drivers import property_path
from ...blender.inputs import write_inputs
from ...blender.names import RP_TIME_OF_DAY, moment_property, scene_property
from ...blender.tree_builder import TreeBuilder, Wire
from ...scene.library import node_group
from ...scene.lighting.day import add_time_of_day
from ...scene.lighting.day_parts import day_parts
from ...scene.lighting.day_properties import moment_numbers
from ...scene.lighting.day_world import sky_node
from ..materials import grey, linear
from ..shading import diffuse, emission, finish, map_range, new_material, position

LAMP_ROWS, LAMP_SPACING = 7.6, 12  # lamps stand this far to each side, and this far apart
LIGHTING_UP = 17.7  # the hour at which the nearest lamps come on
# Tones for so many hours before or after noon.
_FROM_NOON = (0, 3.5, 5.2, 5.9, 6.6, 7.5)
_TONES = {
    "sun": (1.5, 1.5, 1.7, 1.5, 0, 0),
    "ambient": (0.85, 0.36, 0.22, 0.12, 0.03, 0),
    "sky": (1, 1, 0.66, 0.5, 0.36, 0.27),
    "horizon": (1.1, 1.1, 1.1, 1.1, 1.1, 0.95),
    "haze": (0.9, 0.9, 0.75, 0.5, 0.25, 0.1),
}


def add_day(scene: Scene, lit: Collection, hours: dict[int, float]) -> None:
    """The sun sets down the avenue, and the moon rises beside the clock."""
    add_time_of_day(scene)
    scene[scene_property("latitude")], scene[scene_property("north")] = 35.0, 92.0
    scene[scene_property("month")], scene[scene_property("day_of_month")] = 3, 21
    for number in moment_numbers(scene):
        from_noon = abs(scene[moment_property(number, "hour")] - 12)
        scene[moment_property(number, "mist")] = 0.0
        for name, tones in _TONES.items():
            light = linear(float(np.interp(from_noon, _FROM_NOON, tones)))
            scene[moment_property(number, name)] = [light] * 3
    if sky := sky_node(scene):
        write_inputs(sky, {"moon_size": 9, "moon_phase": 0.4, "glow": 0.7})
    # One hard light leaves no noise in the marks.
    parts = day_parts(scene)
    parts["sun"].data.angle, parts["moon"].hide_render = 0, True
    parts["sun"].light_linking.receiver_collection = lit
    _key_hours(scene, hours)


def _key_hours(scene: Scene, hours: dict[int, float]) -> None:
    for frame, hour in hours.items():
        scene[RP_TIME_OF_DAY] = hour
        scene.keyframe_insert(property_path(RP_TIME_OF_DAY), frame=frame)


def stone(name: str, tone: float) -> Material:
    """Takes the sun and the sky's light."""
    material, builder, day = _begin(name, tone)
    return _finish(material, builder, day, linear(tone), 0)


def paving(name: str, tone: float) -> Material:
    """Stone with a pool of light under each lamp that is on."""
    material, builder, day = _begin(name, tone)
    x, y, _ = _coordinates(builder)
    across = builder.math("SUBTRACT", builder.math("ABSOLUTE", x), LAMP_ROWS - 2)
    offset = {
        0: builder.math("MULTIPLY", across, 0.65),
        1: builder.math("PINGPONG", y, LAMP_SPACING / 2),
    }
    distance = builder.vector_math("LENGTH", builder.add("ShaderNodeCombineXYZ", offset).outputs[0])
    pool = map_range(builder, distance, 2.5, 7, 1.1, 0.15)
    glow = builder.math("MULTIPLY", builder.math("POWER", pool, 2), _lamp_is_on(builder, day, y))
    return _finish(material, builder, day, linear(tone), glow)


def lamplight(name: str, unlit: float) -> Material:
    """Comes on at dusk, lamp by lamp up the avenue."""
    material, builder, day = _begin(name, 1)
    is_on = _lamp_is_on(builder, day, _coordinates(builder)[1])
    return _finish(material, builder, day, linear(unlit), is_on)


def windows() -> Material:
    """Black by day. Each pane has its own hour, and some stay dark."""
    material, builder, day = _begin("Windows", 0.1)
    chance = builder.add("ShaderNodeNewGeometry").outputs["Random Per Island"]
    own_hour = builder.math("MULTIPLY_ADD", chance, 5.2, LIGHTING_UP)
    return _finish(material, builder, day, 0, builder.math("GREATER_THAN", day["Hour"], own_hour))


def _lamp_is_on(builder: TreeBuilder, day: NodeOutputs, y: Wire) -> Wire:
    lamp = builder.math("ROUND", builder.math("DIVIDE", y, LAMP_SPACING))
    own_hour = builder.math("MULTIPLY_ADD", lamp, 0.09, LIGHTING_UP)
    return builder.math("GREATER_THAN", day["Hour"], own_hour)


def _coordinates(builder: TreeBuilder) -> NodeOutputs:
    return builder.add("ShaderNodeSeparateXYZ", {0: position(builder)}).outputs


def _begin(name: str, tone: float) -> tuple[Material, TreeBuilder, NodeOutputs]:
    """A new material, its builder, and the outputs of its Daylight node."""
    material, builder = new_material(name, grey(tone))
    day = builder.add("ShaderNodeGroup", node_tree=node_group("daylight"))
    return material, builder, day.outputs


def _finish(
    material: Material, builder: TreeBuilder, day: NodeOutputs, colour: float, glow: Wire
) -> Material:
    """Distant surfaces fade to the day's haze, which as a volume would need many samples."""
    depth = builder.add("ShaderNodeCameraData").outputs["View Distance"]
    far, lit = map_range(builder, depth, 45, 330), diffuse(builder, [colour] * 3)
    haze = {0: builder.math("POWER", far, 2), 1: lit, 2: day["Haze Colour"]}
    hazy = builder.add("ShaderNodeMixShader", haze).outputs[0]
    return finish(material, builder, hazy, emission(builder, (1, 1, 1), glow))
