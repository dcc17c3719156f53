"""Telling materials about lights, through driven properties of the scene.

Each slot, such as "key" or "lamp_1", follows one light. Only the drivers record which, so a light
can be renamed or deleted freely.
"""

from collections.abc import Iterable, Iterator
from typing import cast

from bpy.types import Collection, Object, Scene

from ...blender import layer_collections
from ...blender.drivers import Read, publish, scene_path, withdraw
from ...blender.keyframes import drivers
from ...blender.names import scene_property
from ...errors import UserError
from ..compositing.layers import shown_layer
from .dusk import lamps_among

RIG = ("key", "fill", "rim")
LAMPS = ("lamp_1", "lamp_2", "lamp_3", "lamp_4")

# Drivers see a light's type as a number.
_IS_SUN, _IS_SPOT, _IS_AREA = "kind == 1", "kind == 2", "kind == 4"
_FAR = 10_000
"""A sun stands in as a point light this many metres away."""


def choose_lamps(scene: Scene, objects: Iterable[Object]) -> None:
    """Make these lights the chosen lamps, in place of any others. None clears the choice."""
    lights = choosable(scene, objects)
    if len(lights) > len(LAMPS):
        raise UserError(f"Materials can follow {len(LAMPS)} lamps, and {len(lights)} are selected.")
    fill_slots(scene, LAMPS, sorted(lights, key=lambda light: light.name))


def choosable(scene: Scene, objects: Iterable[Object]) -> list[Object]:
    """The lights among these that materials do not follow already, as the rig or the day."""
    rig = [light_in(scene, slot) for slot in RIG]
    return [light for light in lamps_among(objects) if light not in rig]


def chosen_lamps(scene: Scene) -> list[Object]:
    return [light for slot in LAMPS if (light := light_in(scene, slot))]


def light_in(scene: Scene, slot: str) -> Object | None:
    curves = drivers(scene, scene_path(f"{slot}_position"))
    return cast(Object | None, curves[0].driver.variables[0].targets[0].id) if curves else None


def fill_slots(scene: Scene, slots: tuple[str, ...], lights: list[Object]) -> None:
    flag = "has_rig" if slots == RIG else "has_lamps"
    parts = ("position", "light", "aim", "cone", "shown")
    withdraw(scene, flag, *(f"{slot}_{part}" for slot in slots for part in parts))
    for slot, light in zip(slots, lights, strict=False):
        _publish_light(scene, slot, light)
        if slots == LAMPS:
            _publish_beam(scene, slot, light)
    if lights:
        # Shaders average the first three parts. A deleted light's type reads as 0.
        kinds = [Read(light, "type") for light in (lights * 3)[:3]]
        publish(scene, flag, *["kind > 0"] * 3, kind=kinds)
    follow_collections(scene)


def follow_collections(scene: Scene) -> None:
    """Note which lights their collections hide, which no driver can see."""
    rendered = set(rendered_collections(scene))
    for slot in (*RIG, *LAMPS):
        if light := light_in(scene, slot):
            shown = float(any(each in rendered for each in light.users_collection))
            if scene.get(scene_property(f"{slot}_shown")) != shown:
                scene[scene_property(f"{slot}_shown")] = shown
                scene.update_tag()


def rendered_collections(scene: Scene) -> Iterator[Collection]:
    return layer_collections.rendered_collections(shown_layer(scene))


def shown_layer_objects(scene: Scene) -> set[Object]:
    """Those that the shown view layer renders, without what they instance."""
    collections = rendered_collections(scene)
    return {each for group in collections for each in group.objects if not each.hide_render}


def _parts(light: Object, path: str, fallback: float = 0) -> list[Read]:
    return [Read(light, f"{path}[{index}]", fallback) for index in range(3)]


def _publish_light(scene: Scene, slot: str, light: Object) -> None:
    kind = Read(light, "data.type")
    scene[scene_property(f"{slot}_shown")] = 1.0
    publish(
        scene,
        f"{slot}_position",
        *[f"back * {_FAR} if {_IS_SUN} else place"] * 3,
        place=_parts(light, "matrix_world[3]"),
        back=_parts(light, "matrix_world[2]"),
        kind=kind,
    )
    watts = f"power * pow(2, exposure) * (4 * pi * {_FAR**2} if {_IS_SUN} else 1)"
    publish(
        scene,
        f"{slot}_light",
        *[f"colour * (heat if is_hot else 1) * {watts} * shown * (1 - hidden)"] * 3,
        colour=_parts(light, "data.color"),
        heat=_parts(light, "data.temperature_color", 1),
        is_hot=Read(light, "data.use_temperature"),
        power=Read(light, "data.energy"),
        exposure=Read(light, "data.exposure"),
        hidden=Read(light, "hide_render"),
        shown=Read(scene, scene_path(f"{slot}_shown")),
        kind=kind,
    )


def _publish_beam(scene: Scene, slot: str, light: Object) -> None:
    """The way it points, the cosines where its beam begins and is full, and its gain there."""
    back = dict(zip("xyz", _parts(light, "matrix_world[2]"), strict=True))
    length = "max(sqrt(x * x + y * y + z * z), 1e-9)"
    publish(scene, f"{slot}_aim", *(f"-{axis} / {length}" for axis in back), **back)
    publish(
        scene,
        f"{slot}_cone",
        f"cos(size / 2) if {_IS_SPOT} else 0 if {_IS_AREA} else -3",
        f"lerp(cos(size / 2), 1, blend) + 1e-4 if {_IS_SPOT} else 1 if {_IS_AREA} else -2",
        f"4 if {_IS_AREA} else 1",
        kind=Read(light, "data.type"),
        size=Read(light, "data.spot_size"),
        blend=Read(light, "data.spot_blend"),
    )
