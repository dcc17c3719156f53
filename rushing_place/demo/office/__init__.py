"""The office, behind the clock: he shrinks before a supervisor, and is pulled into the air."""

from bpy.types import Object, Scene
from mathutils import Vector

from ...scene.limiting import limit_effect
from ...scene.look import change_values
from ...scene.people.gait import ease, ramp
from ..cameras import View, add_camera
from ..lead import TIE_RED, add_lead
from ..looks import draw
from ..materials import BLACK, WHITE, glowing, matte
from ..stage import FPS, add_collection, add_sun, add_take, empty_stage, keep_glow_off_surfaces
from .desks import add_desks
from .flight import add_cloth, fly, place_at
from .reprimand import add_supervisor, shrink
from .room import DIAL_HEIGHT, add_pane, add_room

ROWS, REPRIMAND, PULL, SPIN = range(1, 41), range(41, 113), range(145, 193), range(193, 265)
_CLEAN_WHITES = {"white": 0.8, "middle": 0.58}  # so that no marks lie across a face


def build() -> list[Scene]:
    rows = empty_stage("Office Rows", range(PULL[0], SPIN.stop), FPS)
    ink, paper = glowing("Ink", BLACK), glowing("Paper", WHITE)
    scenery, cast = add_collection(rows, "Set"), add_collection(rows, "Cast")
    add_room(scenery, ink, paper, {frame: _hour(frame) for frame in range(1, SPIN.stop)}, PULL)
    add_desks(scenery, ink, paper, range(1, SPIN.stop))
    light = add_sun(rows, "Clock Light", (0.04, 1, 0.5), 8, lights=scenery)

    white = matte("White Plastic", WHITE, 0.6)
    lead = add_lead(cast, briefcase=False, white=white, ink=ink, tie=glowing("Tie", TIE_RED))
    shrink(lead, REPRIMAND)
    fly(lead, PULL, SPIN)
    key = add_sun(rows, "Key Light", (0.65, -0.7, 0.5), 3.8, lights=cast)
    key.light_linking.blocker_collection = cast
    storm = add_collection(rows, "Storm")
    tape = add_cloth(
        rows, storm, lead, glowing("Ribbon", TIE_RED), glowing("Loose Paper", "#e6e6e6")
    )

    pull, spin = add_take(rows, "Office Pull", PULL), add_take(rows, "Office Spin", SPIN)
    for sun in (light, key):
        pull.collection.objects.unlink(sun)
    add_sun(pull, "Dim Clock Light", (0.04, 1, 0.5), 1.3, lights=scenery)
    add_sun(pull, "Reverse Key", (0.2, 0.8, 0.6), 3.4, cast).light_linking.blocker_collection = cast
    rows.collection.children.unlink(storm)
    rows.frame_start, rows.frame_end = ROWS[0], ROWS[-1]
    order = add_collection(rows, "Before the Storm")
    add_pane(order, paper)
    add_supervisor(order, ink, REPRIMAND)
    reprimand = add_take(rows, "Office Reprimand", REPRIMAND)

    for take, lens, view_at in (
        (rows, 45, _down_the_aisle),
        (reprimand, 30, _from_below),
        (pull, 28, _rising),
        (spin, 50, _turning),
    ):
        add_camera(take, lens, view_at)
        keep_glow_off_surfaces(take)
    _print_in_black_and_red(rows, reprimand, pull, spin, tape)
    return [rows, reprimand, pull, spin]


def _print_in_black_and_red(
    rows: Scene, reprimand: Scene, pull: Scene, spin: Scene, tape: Object
) -> None:
    """The red is the woodcut's second block, and then the tape, which is left out of the ink."""
    lines = {"tone_from": "picture", "crossing": 0, "density": 120, "solid_above": 0.88}
    lines |= {"solid_colours": 0, "halo": 0, "thinning": 0}
    pen = {"colours": 0, "width": 1.8, "subject_line": 3}
    draw(rows, "engraving", 17, levels=_CLEAN_WHITES, hatching=lines, outline=pen)
    draw(
        reprimand, "woodcut", 6, levels=_CLEAN_WHITES, hatching={"halo": 0}, outline={"colours": 0}
    )
    change_values(reprimand, 1, {"ink": TIE_RED, "tone_from": "picture"})
    dots = {
        "tone_from": "picture",
        "solid_above": 0.75,
        "solid_colours": 0,
        "halo": 0,
        "thinning": 0,
    }
    draw(pull, "stipple", 4, levels=_CLEAN_WHITES, stipple=dots, outline={"colours": 0})
    zones = {"mid_start": 0.44, "darkest_density": 0, "calm": 0, "fill_light": 0}
    draw(spin, "rushing-place", 8, dither=zones)
    for take in (pull, spin):
        limit_effect(take, 1, [tape, take.objects["Lead Tie"]], invert=True)


def _hour(frame: int) -> float:
    """The clock keeps time until he is seized, and then runs away."""
    return 4.4 + (max(frame - PULL[0], 0) / 70) ** 2


def _down_the_aisle(frame: int) -> View:
    share = ramp(frame, ROWS[0], ROWS[-1])
    return View((0, -18 + 2.6 * share, 2.2), (0, 0, 1.95 + 0.25 * share))


def _from_below(frame: int) -> View:
    """It sinks and tilts as the supervisor grows."""
    share = ease(frame, REPRIMAND[0], REPRIMAND[-1])
    place = (1.35, -4.9 + 0.25 * share, 0.95 - 0.35 * share)
    return View(place, (-0.15, 0, 1.3 + 0.12 * share), 4 * share)


def _rising(frame: int) -> View:
    """It is late to follow him up."""
    share, aim = ease(frame, PULL[0], PULL[-1]), place_at(frame - 2, PULL)
    target = aim + Vector((0, 0, 0.85 + 0.3 * ease(frame, PULL[0] + 4, PULL[0] + 18)))
    return View((0.9 + 0.6 * share, 3.3, 1.7 + 3.4 * share), target, -8 * share)


def _turning(frame: int) -> View:
    """Square on to the clock, so that he spins where its hands do."""
    share = ease(frame, SPIN[0] - 20, SPIN[-1] + 6)
    return View((0, -5.8 - 2 * share, DIAL_HEIGHT), (0, 0, DIAL_HEIGHT), 10 - 14 * share)
