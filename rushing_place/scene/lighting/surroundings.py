"""Telling cel which light is the world's. EEVEE gives it mixed with that of the lamps."""

from bpy.types import Light, Scene

from ...blender.drivers import Read, publish, scene_path, withdraw
from ...blender.keyframes import drivers
from ...blender.links import source_of
from ...blender.names import RP_ALL_NAMED, RP_HAS_DAY
from ...blender.objects import with_instanced
from .lamps import LAMPS, RIG, light_in, shown_layer_objects

_BROAD_SUN = 0.5  # radians


def follow_surroundings(scene: Scene) -> None:
    """What is right already is not touched."""
    named = {light_in(scene, slot) for slot in (*RIG, *LAMPS)}
    shown = with_instanced(shown_layer_objects(scene))
    lights = [each for each in shown if each.type in ("LIGHT", "LIGHT_PROBE")]
    are_named = all(each in named and _glints(each.data) for each in lights)
    if scene.get(RP_ALL_NAMED) != (flag := float(are_named and RP_HAS_DAY not in scene)):
        scene[RP_ALL_NAMED] = flag
        scene.update_tag()
    _follow_world(scene)


def _glints(light: Light) -> bool:
    """EEVEE finds a named light's shadow from its highlight, which must be small and bright."""
    is_broad = light.type == "AREA" or getattr(light, "angle", 0) > _BROAD_SUN
    return light.specular_factor > 0.05 and not is_broad


def _follow_world(scene: Scene) -> None:
    curves = drivers(scene, scene_path("world_light"))
    read = curves[0].driver.variables[0].targets[0] if curves else None
    if (paths := _plain_background(scene)) is None:
        if read:
            withdraw(scene, "world_light")
    elif not read or (read.id, read.data_path) != (scene.world, paths[0]):
        colour = [Read(scene.world, f"{paths[1]}[{index}]") for index in range(3)]
        publish(
            scene,
            "world_light",
            *["gain * part"] * 3,
            gain=Read(scene.world, paths[0]),
            part=colour,
        )


def _plain_background(scene: Scene) -> list[str] | None:
    """The paths of the strength and the colour of a world that has only those."""
    tree = scene.world.node_tree if scene.world else None
    output = tree.get_output_node("EEVEE") if tree else None
    source = source_of(output.inputs["Surface"]) if output else None
    if source is None or source.node.type != "BACKGROUND":
        return None
    sockets = [source.node.inputs[name] for name in ("Strength", "Color")]
    if any(map(source_of, sockets)):
        return None
    return [f"node_tree.{each.path_from_id('default_value')}" for each in sockets]
