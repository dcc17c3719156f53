"""The station: the lead checks the time, and the whole platform starts to run."""

from bpy.types import Material, Scene
from mathutils import Vector

from ...scene.people.keying import key_values
from ..cameras import View, add_camera, places_of
from ..looks import draw
from ..materials import WHITE, glowing
from ..stage import FPS, add_collection, add_sun, add_take, empty_stage, keep_glow_off_surfaces
from .commuters import add_commuters, add_late_lead
from .fittings import add_fittings, add_hoarding
from .train import add_train
from .tunnel import TRACK_CENTRE, add_tunnel

LATE, RUSH = range(1, 49), range(73, 121)
FRAMES = range(LATE.start, RUSH.stop)


def build() -> list[Scene]:
    late = empty_stage("Station Late", LATE, FPS)
    ink = glowing("Ink", "#1a1a1a")
    _add_set(late, ink)
    add_commuters(late, add_collection(late, "Crowd"), ink)
    cast = add_collection(late, "Lead")
    lead = add_late_lead(late, cast, ink, FRAMES)
    keep_glow_off_surfaces(late)
    rush = add_take(late, "Station Rush", RUSH)
    path = places_of(lead, FRAMES)

    def backing_away(frame: int) -> View:
        share = frame / len(LATE)
        place = Vector(
            (-1.95 + 0.35 * share, path[frame].y - 2.75 + 0.15 * share, 1 - 0.15 * share)
        )
        return View(place, place + Vector((0.24 + 0.04 * share, 1, 0.035)), -2 - 3 * share)

    def alongside(frame: int) -> View:
        """Low and a little ahead, until the lead draws level."""
        share = (frame - RUSH.start) / len(RUSH)
        place = (1.1, path[frame].y - 1.3 + 1.2 * share, 0.6)
        return View(place, (-1.4, path[frame].y + 0.1 + 0.3 * share, 0.93), -5)

    key = add_sun(late, "Front Light", (-0.4, -1, 0.15), 3.4, lights=cast)
    key.light_linking.blocker_collection = cast  # The crowd must not shade the lead.
    add_camera(late, 26, backing_away)
    draw(late, "rushing-place", 3)

    add_sun(rush, "Side Light", (1, -0.8, 0.35), 3.6, lights=cast)
    add_camera(rush, 21.5, alongside)
    # The pools of light on the wall and the floor become sheets of screen tone.
    tones = {"tone_from": "picture", "density": 125, "solid_colours": 0, "halo": 0, "thinning": 0}
    draw(rush, "manga", 4, halftone=tones, outline={"colours": 0})
    return [late, rush]


def _add_set(scene: Scene, ink: Material) -> None:
    paper = glowing("Paper", WHITE)
    scenery = add_collection(scene, "Set")
    add_tunnel(scenery, ink, paper)
    add_fittings(scenery, ink, paper, FRAMES)
    add_hoarding(scenery, ink, paper)
    # Still solid ink in five zones, but lighter than the wall in looks that have no outline.
    train = add_train(scenery, glowing("Livery", "#3b3b3b"), paper)
    ends = [(TRACK_CENTRE, 20.5, 0), (TRACK_CENTRE, -16, 0)]
    key_values(train, "location", (FRAMES[0], FRAMES[-1]), ends)
    add_sun(scene, "Back Light", (0.1, 1, 0.6), 7, lights=scenery)
