"""The city: he wakes in the crowd, runs with it, and the day runs faster still."""

from math import cos, sin

from bpy.types import Scene

from ...scene.limiting import limit_effect
from ...scene.people.gait import ease, ramp
from ...scene.people.shapes import oval
from ..cameras import View, add_camera
from ..lead import TIE_RED, add_lead
from ..looks import draw
from ..materials import BLACK, WHITE, glowing, matte
from ..stage import FPS, add_collection, add_sun, add_take, empty_stage, keep_glow_off_surfaces
from .daylight import add_day, stone
from .people import AVENUE_START, RUN_PACE, RUN_START, add_stream, run, wake
from .street import add_street
from .towers import add_towers

SQUARE, RUN, DUSK = range(1, 61), range(61, 109), range(109, 181)


def build() -> list[Scene]:
    square = empty_stage("City Square", SQUARE, FPS)
    scenery, cast = add_collection(square, "Set"), add_collection(square, "Cast")
    add_street(scenery)
    hours = {frame: _hour(frame) for frame in range(SQUARE[0], DUSK.stop)}
    add_towers(scenery, hours)
    add_day(square, scenery, hours)

    white, tie = matte("White Plastic", WHITE, 0.5), glowing("Tie", TIE_RED)
    lead = add_lead(cast, white=white, ink=glowing("Ink", BLACK), tie=tie)
    wake(lead, SQUARE)
    run(square, lead, RUN, DUSK)
    key = add_sun(square, "Key Light", (0.45, -0.7, 0.6), 4.6, lights=cast)
    key.light_linking.blocker_collection = cast

    running, dusk = add_take(square, "City Run", RUN), add_take(square, "City Dusk", DUSK)
    _add_crowds(square, running, dusk)
    for take, lens, view_at in (
        (square, 35, _rising),
        (running, 24, _alongside),
        (dusk, 21, _towards_the_clock),
    ):
        add_camera(take, lens, view_at)
        keep_glow_off_surfaces(take)
    # A halo would eat into the black that he stands on.
    pen = {"halo": 0, "half_shade": 0, "deepening": 0.06, "feathering": 0.2, "solid_colours": 0.21}
    draw(square, "pen-and-ink", 10, levels={"shade_below": 0.45}, hatching=pen)
    limit_effect(square, 1, [square.objects["Lead Tie"]], invert=True)
    draw(running, "comic", 4, ben_day={"hatching": 0, "deepening": 0.08, "sky": 0.7})
    # In steps, whole walls would flash out of shade as night falls.
    colour = {"air": 0.1, "soft_set": 1}
    draw(dusk, "risograph", 25, flat_colour=colour, print={"misregistration": 2, "defocus": 2})
    return [square, running, dusk]


def _hour(frame: int) -> float:
    """The day jumps at the first cut, and races through the last take."""
    if frame in SQUARE:
        return 13.6
    return 15.9 + 4.35 * ease(frame, DUSK[0] - 10, DUSK[-1] + 2)


def _add_crowds(square: Scene, running: Scene, dusk: Scene) -> None:
    """Each take holds only the crowds that it sees."""
    shell = stone("Crowd", "#d8d2d0")
    circling, quickening = add_collection(square, "Circling"), {1: 1.5, SQUARE[-1]: 2.5}
    loop = oval((0, 0, 0), 4.7, 4.7, 8)
    add_stream(square, circling, loop, quickening, shell, count=64, width=3.9)
    runners, hurrying = add_collection(running, "Runners"), {RUN[0]: 2.4, RUN[-1]: 4.6}
    ends = (-14, 2.7, 0), (14, 2.7, 0)
    add_stream(running, runners, ends, hurrying, shell, count=76, width=4, height=1.85)
    for name, ends in (
        ("Uptown", ((4, 0, 0), (4, 70, 0))),
        ("Downtown", ((-4, 70, 0), (-4, 0, 0))),
    ):
        racing = {DUSK[0]: 3.0, DUSK[-1]: 5.5}
        add_stream(dusk, add_collection(dusk, name), ends, racing, shell, count=70, width=5.4)


def _rising(frame: int) -> View:
    """From just above him, up and round until he is one among many."""
    share = ease(frame, SQUARE[0] - 8, SQUARE[-1] + 14)
    angle, out = 0.3 - 0.7 * share, 2.8 + 5.7 * share
    return View(
        (out * sin(angle), -out * cos(angle), 3.9 + 5 * share),
        (0, -0.5 + 0.5 * share, 0.95 - 0.9 * share),
    )


def _alongside(frame: int) -> View:
    """Low, and keeping just ahead of him."""
    x, share = RUN_START + RUN_PACE * (frame - RUN[0]) / FPS, ramp(frame, RUN[0], RUN[-1])
    return View((x + 1.25 - 0.35 * share, -2.85, 0.6), (x + 0.8 - 0.1 * share, 0, 1.08), -5)


def _towards_the_clock(frame: int) -> View:
    """Close behind him, and falling back a little."""
    y, share = AVENUE_START + RUN_PACE * (frame - DUSK[0]) / FPS, ramp(frame, DUSK[0], DUSK[-1])
    return View((0, y - 4.3 - 0.9 * share, 1.3), (0, 84, 9.8 + 1.6 * share))
