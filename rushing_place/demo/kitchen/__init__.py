"""The kitchen: a quiet cup of coffee in the first sun, until the lead sees the time."""

from dataclasses import replace
from math import tau

from bpy.types import Collection, Scene
from mathutils import Vector

from ...scene.film.stepping import step_animation
from ...scene.lighting.rig import add_light_rig, rig_lights
from ...scene.materials.assigning import assign_material
from ...scene.materials.presets import load_preset
from ...scene.people.gait import ease
from ..cameras import View, add_camera
from ..looks import draw
from ..stage import FPS, add_collection, add_sun, add_take, empty_stage, keep_glow_off_surfaces
from .breakfast import JOLT, add_breakfast
from .coffee import add_splash, add_steam
from .furniture import add_furniture
from .palette import Palette
from .room import add_room

SIP, WATCH = range(1, 61), range(61, 121)
FRAMES = range(SIP.start, WATCH.stop)
TO_THE_SUN = Vector((-1, -1.05, 0.13)).normalized()
_HEAD = Vector((-0.5, 0.35, 1.25))


def build() -> list[Scene]:
    sip = empty_stage("Kitchen Sip", SIP, FPS)
    palette, scenery = Palette(), add_collection(sip, "Set")
    add_room(scenery, palette)
    add_furniture(scenery, palette, FRAMES)
    add_sun(sip, "Sun", TO_THE_SUN, 4.6, lights=scenery)
    cast = add_collection(sip, "Cast")
    rim = add_breakfast(cast)
    watch = add_take(sip, "Kitchen Watch", WATCH)
    add_steam(sip, palette)
    add_splash(watch, palette, rim, JOLT - 1)

    add_camera(sip, 35, _drifting_in)
    add_camera(watch, 26, _jolted)
    # In the wide take the key is out in the street, so the window's bars shade the lead too.
    _light(sip, cast, key_place=_HEAD + TO_THE_SUN * 12)
    _light(watch, cast, key_place=Vector((-1.65, -0.1, 1.42)))
    rig_lights(sip)["fill"].data.energy *= 4.5
    toon = load_preset("toon")
    assign_material(sip, cast.objects, replace(toon, values={"bias": 0.6, "brightness": 1.6}))

    step_animation(sip, cast.objects, 2)

    morning = {"shade_below": 0.62}
    gentle: dict[str, object] = {
        "variation": 0.3,
        "blooms": 0.1,
        "bleeding": 0.3,
        "looseness": 1.6,
        "border": 130,
    }
    gentle |= {"highlights": 0.3, "shade_tint": "#bca2d0"}
    draw(sip, "watercolour", 3.5, levels=morning, wash=gentle)
    draw(watch, "comic", 1.5, levels=morning, ben_day={"hatching": 0, "deepening": 0.08})
    return [sip, watch]


def _light(take: Scene, cast: Collection, key_place: Vector) -> None:
    """A rig for the cast alone, with its key moved to the window's side."""
    keep_glow_off_surfaces(take)
    key, *others = add_light_rig(take, cast.objects)
    key.location = key.parent.matrix_world.inverted() @ key_place
    key.data.energy = (tau * (key_place - _HEAD).length) ** 2
    for light in (key, *others):
        light.light_linking.receiver_collection = cast


def _drifting_in(frame: int) -> View:
    share = frame / len(SIP)
    return View((0.8 - 0.15 * share, -3.2 + 0.6 * share, 1.25), (-0.42, 0.6, 1.18 + 0.12 * share))


def _jolted(frame: int) -> View:
    """It creeps up on the watch, and is knocked askew when the lead starts."""
    creep, jolt = ease(frame, WATCH.start - 20, JOLT), ease(frame, JOLT - 3, JOLT + 10)
    place = (-1.7 + 0.13 * creep - 0.1 * jolt, 0.05 + 0.08 * creep, 1.12)
    return View(place, (-0.45, 0.44, 1.08 + 0.1 * jolt), -7 * jolt)
