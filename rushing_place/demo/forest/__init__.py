"""The forest, the film's one breath of colour: summer spreads through the snow from his feet."""

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Vector

from ...blender.inputs import write_inputs
from ...scene.canvas.box import add_canvas, mask_of
from ...scene.canvas.trails import record_trail
from ...scene.people.gait import ease, ramp
from ...scene.people.keying import key_values
from ..cameras import View, add_camera, places_of
from ..lead import TIE_RED, add_lead
from ..looks import draw
from ..stage import FPS, add_collection, add_sun, add_take, empty_stage, keep_glow_off_surfaces
from .acting import wander
from .glade import add_flowers, add_flurries, add_ground, add_sky
from .paints import flat
from .trees import SUN, add_far_wood, add_trees

THAW, SUMMER, WATCH = range(1, 55), range(55, 127), range(127, 171)
_RADII = {1: 0.7, 62: 1.8, 78: 6, 90: 12, 97: 25, 112: 38, 122: 50}  # of the brush, on these frames


def build() -> list[Scene]:
    frames = range(THAW[0], WATCH.stop)
    thaw = empty_stage("Forest Thaw", frames, FPS)
    scenery, cast = add_collection(thaw, "Set"), add_collection(thaw, "Cast")
    white, red = flat("White Plastic", "#f6e4ac", shade="#a3a2c8"), flat("Red", TIE_RED)
    lead = add_lead(cast, briefcase=False, white=white, ink=red)
    wander(thaw, lead, SUMMER, WATCH)
    canvas = _add_paint(thaw, lead, frames)

    add_ground(thaw, scenery, canvas)
    add_sky(thaw, scenery, canvas)
    add_flowers(thaw, scenery, canvas)
    add_flurries(thaw, scenery, canvas, frames)
    add_trees(thaw, scenery, canvas, SUMMER[0])
    add_far_wood(scenery)
    sun = add_sun(thaw, "Sun", SUN, 3, lights=scenery)
    sun.data.color = (1, 0.92, 0.72)
    add_sun(
        thaw, "Key Light", (0.25, -0.8, 0.55), 3.4, lights=cast
    ).light_linking.blocker_collection = cast

    thaw.frame_end = THAW[-1]
    summer, watch = add_take(thaw, "Forest Summer", SUMMER), add_take(thaw, "Forest Watch", WATCH)
    for take, lens, view_at in (
        (thaw, 30, _down_to_his_feet),
        (summer, 22, _drawing_back),
        (watch, 40, _close),
    ):
        add_camera(take, lens, view_at)
        keep_glow_off_surfaces(take)
        draw(take, "painterly", 4, painterly={"radius_along": 10, "radius_across": 6})
    return [thaw, summer, watch]


def _add_paint(scene: Scene, lead: Object, frames: range) -> Object:
    """The brush is a ball at his feet, which swells to hold the whole wood as his arms open."""
    canvas: Object = add_canvas(scene, size=90, resolution=120)
    write_inputs(mask_of(canvas).nodes["Border"], {"stroke_size": 0.7, "trail_fade": 5})
    brush = bpy.data.objects.new("Brush", None)
    brush.empty_display_type = "SPHERE"
    scene.collection.objects.link(brush)
    radii = np.interp(frames, list(_RADII), list(_RADII.values()))
    # It drifts to one side as it grows, and so sweeps across the sky.
    drifts = [Vector((13, 9, 3)) * ease(radius, 4, 30) for radius in radii]
    feet = places_of(lead, frames).values()
    key_values(brush, "location", frames, [a + b for a, b in zip(feet, drifts, strict=True)])
    key_values(brush, "scale", frames, [[radius] * 3 for radius in radii])
    record_trail(scene, canvas, brush, softness=0.55)
    return canvas


def _down_to_his_feet(frame: int) -> View:
    """It follows him through the snow, and then his gaze."""
    x, share = -2.6 + 2.4 * ramp(frame, THAW[0], THAW[-1]), ease(frame, THAW[0] + 12, THAW[-1] + 6)
    place = (x + 0.9 - 1.7 * share, -3.7 + 2.3 * share, 1 - 0.3 * share)
    return View(place, (x + 0.5 - 0.4 * share, 0.7, 1.1 - 0.75 * share))


def _drawing_back(frame: int) -> View:
    """It gives way as the summer spreads."""
    share = ease(frame, SUMMER[0] - 6, SUMMER[-1] + 6)
    return View(
        (0.6 - 0.6 * share, -3 - 2.2 * share, 0.8 + 0.2 * share), (0, 0, 1.2 + 0.65 * share)
    )


def _close(frame: int) -> View:
    share = ramp(frame, WATCH[0], WATCH[-1])
    return View((-1.5 + 0.15 * share, -2.05 + 0.3 * share, 1.25), (0.12, -0.15, 1.58))
