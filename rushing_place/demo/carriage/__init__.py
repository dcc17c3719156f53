"""The carriage: the lead sways in the crush, then looks out as the tunnel's lights stream by."""

from bpy.types import Scene

from ...scene.people.gait import ease
from ..cameras import View, add_camera
from ..looks import draw
from ..stage import FPS, add_collection, add_night, add_take, empty_stage, keep_glow_off_surfaces
from .car import add_car
from .lights import add_gallery, add_passing_lamp, add_streaks
from .palette import Palette
from .passengers import LATECOMERS, RIDERS, add_passengers, add_swaying_lead, sway

CRUSH, WINDOW = range(1, 61), range(73, 133)
FRAMES = range(CRUSH.start, WINDOW.stop)


def build() -> list[Scene]:
    crush = empty_stage("Carriage Crush", CRUSH, FPS)
    add_night(crush)
    palette, scenery = Palette(), add_collection(crush, "Set")
    add_car(scenery, palette)
    add_passengers(add_collection(crush, "Riders"), palette, RIDERS, FRAMES)
    add_swaying_lead(add_collection(crush, "Lead"), palette, CRUSH, WINDOW)
    window = add_take(crush, "Carriage Window", WINDOW)
    add_passengers(add_collection(window, "Latecomers"), palette, LATECOMERS, WINDOW)
    keep_glow_off_surfaces(window)
    for take, watts in ((crush, 360), (window, 130)):
        add_passing_lamp(take, watts)
        add_gallery(take, palette)

    add_streaks(crush, palette, [(0.7, 2.4)], count=220)
    add_camera(crush, 27, _in_the_crush)
    heavy = {"pressure": 2.1, "own_colour": 0.6, "halo": 0.2, "border": 90, "backdrop": 0}
    # The searching lines are drawn again on twos, and rattle with the car.
    draw(
        crush, "charcoal", 3, levels={"shade_below": 0.46}, dry_strokes=heavy, retrace={"boil": 0.2}
    )

    add_streaks(window, palette, [(-0.1, 0.55), (2.08, 2.6)], count=110)
    add_camera(window, 32, _left_behind)
    draw(window, "anime", 5, levels={"shade_below": 0.5}, flat_colour={"pale_set": 0.3})
    return [crush, window]


def _in_the_crush(frame: int) -> View:
    """It sways a moment after the passengers, as one of them would."""
    lean, share = sway(frame - 4), frame / len(CRUSH)
    return View((-0.22 + 0.04 * lean, -2.35 + 0.2 * share, 1.42), (0.5, 0, 1.55), -3 * lean)


def _left_behind(frame: int) -> View:
    """From the lead's window out to the whole row of them."""
    away = ease(frame, WINDOW.start + 6, WINDOW.stop + 14)
    place = (3 + 3 * away, -0.15 - 1.3 * away, 1.62)
    return View(
        place,
        (1.3, 0.1 * away, 1.52 - 0.1 * away + 0.015 * sway(2 * frame)),
        1.2 * sway(frame) + 4 * away,
    )
