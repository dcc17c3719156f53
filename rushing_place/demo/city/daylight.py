"""The city's day, and the materials that read it."""

from bpy.types import Collection, Material, NodeOutputs, Scene

from ...blender.colours import colour_light
from ...blender.drivers import property_path
from ...blender.inputs import write_inputs
from ...blender.names import RP_TIME_OF_DAY, moment_property, scene_property
from ...blender.tree_builder import TreeBuilder, Wire
from ...scene.library import node_group
from ...scene.lighting.day import add_time_of_day
from ...scene.lighting.day_parts import day_parts
from ...scene.lighting.day_properties import moment_numbers
from ...scene.lighting.day_world import sky_node
from ..shading import diffuse, emission, finish, map_range, new_material, position

LAMP_ROWS, LAMP_SPACING = 7.6, 12  # lamps stand this far to each side, and this far apart
LIGHTING_UP = 17.7  # the hour at which the nearest lamps come on
_LAMPLIGHT, _GLASS = "#ffe27a", "#3c4c78"
_SUNLIT = 0.62  # the share of a colour that takes the sun. The sky's light makes up the rest


def add_day(scene: Scene, lit: Collection, hours: dict[int, float]) -> None:
    """The sun sets down the avenue, and the moon rises beside the clock."""
    add_time_of_day(scene)
    scene[scene_property("latitude")], scene[scene_property("north")] = 35.0, 92.0
    scene[scene_property("month")], scene[scene_property("day_of_month")] = 3, 21
    for number in moment_numbers(scene):
        scene[moment_property(number, "mist")] = 0.0
    if sky := sky_node(scene):
        write_inputs(sky, {"moon_size": 9, "moon_phase": 0.4, "glow": 0.7})
    # One hard light leaves no noise in the marks.
    parts = day_parts(scene)
    parts["sun"].data.angle, parts["moon"].hide_render = 0, True
    parts["sun"].light_linking.receiver_collection = lit
    scene.world.cycles_visibility.diffuse = False
    _key_hours(scene, hours)


def _key_hours(scene: Scene, hours: dict[int, float]) -> None:
    for frame, hour in hours.items():
        scene[RP_TIME_OF_DAY] = hour
        scene.keyframe_insert(property_path(RP_TIME_OF_DAY), frame=frame)


def stone(name: str, code: str) -> Material:
    """Takes the sun and the sky's light."""
    material, builder, day = _begin(name, code)
    return _finish(material, builder, day, code, (0, 0, 0))


def paving(name: str, code: str) -> Material:
    """Stone with a pool of light under each lamp that is on."""
    material, builder, day = _begin(name, code)
    x, y, _ = _coordinates(builder)
    across = builder.math("SUBTRACT", builder.math("ABSOLUTE", x), LAMP_ROWS - 2)
    offset = {
        0: builder.math("MULTIPLY", across, 0.65),
        1: builder.math("PINGPONG", y, LAMP_SPACING / 2),
    }
    distance = builder.vector_math("LENGTH", builder.add("ShaderNodeCombineXYZ", offset).outputs[0])
    pool = map_range(builder, distance, 2.5, 7, 1.1, 0.15)
    glow = builder.math("MULTIPLY", builder.math("POWER", pool, 2), _lamp_is_on(builder, day, y))
    return _finish(material, builder, day, code, glow)


def lamplight(name: str, code: str) -> Material:
    """Comes on at dusk, lamp by lamp up the avenue."""
    material, builder, day = _begin(name, code)
    is_on = _lamp_is_on(builder, day, _coordinates(builder)[1])
    return _finish(material, builder, day, code, is_on)


def windows() -> Material:
    """Dark by day. Each pane has its own hour, and some stay dark."""
    material, builder, day = _begin("Windows", _GLASS)
    chance = builder.add("ShaderNodeNewGeometry").outputs["Random Per Island"]
    own_hour = builder.math("MULTIPLY_ADD", chance, 5.2, LIGHTING_UP)
    return _finish(
        material, builder, day, _GLASS, builder.math("GREATER_THAN", day["Hour"], own_hour)
    )


def _lamp_is_on(builder: TreeBuilder, day: NodeOutputs, y: Wire) -> Wire:
    lamp = builder.math("ROUND", builder.math("DIVIDE", y, LAMP_SPACING))
    own_hour = builder.math("MULTIPLY_ADD", lamp, 0.09, LIGHTING_UP)
    return builder.math("GREATER_THAN", day["Hour"], own_hour)


def _coordinates(builder: TreeBuilder) -> NodeOutputs:
    return builder.add("ShaderNodeSeparateXYZ", {0: position(builder)}).outputs


def _begin(name: str, code: str) -> tuple[Material, TreeBuilder, NodeOutputs]:
    """A new material, its builder, and the outputs of its Daylight node."""
    material, builder = new_material(name, colour_light(code))
    day = builder.add("ShaderNodeGroup", node_tree=node_group("daylight"))
    return material, builder, day.outputs


def _finish(
    material: Material, builder: TreeBuilder, day: NodeOutputs, code: str, glow: Wire
) -> Material:
    """The sky's light is painted on. Colours deepen at night, which looks of flat colour show."""
    colour = colour_light(code)
    share = map_range(builder, day["Night"], 0, 1, _SUNLIT, 0)
    lit = diffuse(builder, builder.vector_math("MULTIPLY", colour, share))
    ambient = builder.vector_math("MULTIPLY", colour, day["Ambient Light"])
    lamps = builder.vector_math("MULTIPLY", colour_light(_LAMPLIGHT), glow)
    return finish(
        material, builder, lit, emission(builder, builder.vector_math("ADD", ambient, lamps))
    )
