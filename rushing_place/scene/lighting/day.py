"""Adding, repairing, copying and removing a scene's time of day."""

from collections.abc import Iterable
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Scene

from ...blender.names import (
    RP_DAY_NAME,
    RP_HAS_DAY,
    RP_TIME_OF_DAY,
    moment_property,
    scene_property,
)
from ...errors import UserError
from . import day_properties as properties
from .day_drivers import PUBLISHED, drive_day, undrive_day
from .day_parts import ensure_parts, remove_parts
from .day_values import DEFAULT_DAY, MOMENT, MOST_MOMENTS, Values, load_day, save_day
from .day_world import ensure_world, restore_world
from .other_suns import put_out_suns, relight_suns


def has_day(scene: Scene) -> bool:
    return RP_HAS_DAY in scene


def add_time_of_day(scene: Scene, preset: str | Path = "") -> None:
    """Set up sun, moon, sky, ambient light and haze, or put back whatever of them is missing.

    A preset replaces the colours and settings. The hour and its keyframes always stay.
    """
    if preset or not properties.moment_numbers(scene):
        day = load_day(preset or DEFAULT_DAY)
        # A script may set the latitude and so on before it adds the day.
        kept = {} if preset else properties.scene_values(scene)
        _set_day(scene, day.name, properties.held_values(day) | kept)
    else:
        properties.complete(scene)
        _build(scene)


def apply_day_to_scenes(scene: Scene, others: Iterable[Scene]) -> None:
    """Give other scenes this one's colours and settings. Each keeps its own hour if it has one."""
    others = [other for other in others if other != scene]
    if linked := [other.name for other in others if other.library]:
        raise UserError(f"The scene {linked[0]!r} is linked. Change its day in its own file.")
    for other in others:
        if RP_TIME_OF_DAY not in other:
            other[RP_TIME_OF_DAY] = scene.get(RP_TIME_OF_DAY)
        _set_day(other, scene.get(RP_DAY_NAME, ""), properties.scene_values(scene))


def other_scenes(scene: Scene) -> list[Scene]:
    """Those that can be given a day. A name that begins with a dot is not the user's to see."""
    others = (each for each in bpy.data.scenes if each != scene and each.library is None)
    return [each for each in others if not each.name.startswith(".")]


def remove_time_of_day(scene: Scene) -> None:
    restore_world(scene)
    relight_suns(scene)
    remove_parts(scene)
    undrive_day(scene)
    properties.erase(scene)
    scene.pop(RP_DAY_NAME, None)


def add_moment(scene: Scene) -> int:
    """A moment with the hour and colours that show now. Until it is edited nothing changes."""
    numbers = properties.moment_numbers(scene)
    if len(numbers) >= MOST_MOMENTS:
        raise UserError(f"A day has at most {MOST_MOMENTS} moments.")
    now = evaluated(scene)
    hour = now[scene_property("colour_hour")]
    if any(abs(scene[moment_property(each, "hour")] - hour) < 0.01 for each in numbers):
        raise UserError("This hour has a moment already. Edit that, or change the hour first.")
    shares = [weight / now[scene_property("weight")] for weight in now[scene_property("weights")]]
    number = numbers[-1] + 1
    for name in (*PUBLISHED, "mist"):
        values = [scene[moment_property(each, name)] for each in numbers]
        scene[moment_property(number, name)] = np.average(values, 0, shares[:-1]).tolist()
    scene[moment_property(number, "hour")] = hour
    properties.complete(scene)
    drive_day(scene)
    return number


def go_to_moment(scene: Scene, number: int) -> None:
    """Set the hour at which a moment's colours show."""
    _check_moment(scene, number)
    half_day = evaluated(scene)[scene_property("solar_hours")][1]
    by_sun = (0, 12 - half_day, 12 + half_day, 24)
    hour = np.interp(scene[moment_property(number, "hour")], (0, 6, 18, 24), by_sun)
    scene[RP_TIME_OF_DAY] = float(hour)
    scene.update_tag()


def remove_moment(scene: Scene, number: int) -> None:
    _check_moment(scene, number)
    if len(properties.moment_numbers(scene)) == 1:
        raise UserError("A day needs at least one moment.")
    for name in MOMENT:
        scene.pop(moment_property(number, name), None)
    drive_day(scene)


def save_day_preset(scene: Scene, path: Path) -> None:
    if not path.name:
        raise UserError("Give the preset a file name.")
    save_day(properties.read_day(scene, path.stem), path)
    scene[RP_DAY_NAME] = path.stem


def evaluated(scene: Scene) -> Scene:
    """The scene as its drivers have left it, after any change that a script has made."""
    scene.update_tag()
    scene.view_layers[0].update()
    return scene.evaluated_get(scene.view_layers[0].depsgraph)


def _check_moment(scene: Scene, number: int) -> None:
    if number not in properties.moment_numbers(scene):
        raise UserError(f"There is no moment {number}.")


def _set_day(scene: Scene, name: str, held: Values) -> None:
    properties.write_values(scene, held)
    scene[RP_DAY_NAME] = name
    _build(scene)


def _build(scene: Scene) -> None:
    is_new = not has_day(scene)
    drive_day(scene)
    ensure_parts(scene)
    ensure_world(scene)
    if is_new:  # A sun that the user lights again afterwards is wanted.
        put_out_suns(scene)
