"""A light probe volume, from which moving objects take bounced light and shade in EEVEE."""

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Vector

from ...blender.drivers import Read, drive, scene_path
from ...blender.names import RP_LIGHT_PROBES, scene_property
from ...blender.objects import discard
from ...blender.units import metre
from ...errors import UserError, cause_of
from ..lighting.day import evaluated, has_day
from .studio import studio_of

_SPACING = 1.5  # metres
_MOST_ACROSS = 16
_HEADROOM = 2.5  # metres, for what walks on a bare floor


def bake_probes(scene: Scene, objects: list[Object]) -> Object:
    """Cover these objects with probes, in place of the last ones.

    They hold how much sky each sees and not its colour, so the ambient light follows the hour.
    """
    remove_probes(scene)
    probe = _new_probe(objects, metre(scene))
    scene.collection.objects.link(probe)
    sky_light = _sky_light(scene)
    with studio_of(scene) as studio:
        studio.scene.render.engine = "BLENDER_EEVEE"
        studio.scene.collection.objects.link(probe)
        for light in studio.lights["Sun"]:
            light.data.color = sky_light
        studio.light_with(studio.lights["Sun"] + studio.lights["Lamps"])
        try:
            with studio.working_on(probe):
                bpy.ops.object.lightprobe_cache_bake(subset="ACTIVE")
        except RuntimeError as error:
            studio.scene.collection.objects.unlink(probe)
            remove_probes(scene)
            raise UserError(f"the light probes failed: {cause_of(error)}") from None
    if sky_light[1] > 0.01:
        # Bounced light is mostly the sun's, so it fades with the sun.
        sun, moon = (
            Read(None, scene_path(f"{n}_light", 1), sky_light[1] / 2) for n in ("sun", "moon")
        )
        drive(probe.data, "intensity", -1, f"(sun + moon) / {sky_light[1]:.4f}", sun=sun, moon=moon)
    return probe


def probes_of(scene: Scene) -> list[Object]:
    return [each for each in scene.objects if RP_LIGHT_PROBES in each]


def remove_probes(scene: Scene) -> None:
    discard(scene, probes_of(scene))


def _sky_light(scene: Scene) -> list[float]:
    if not has_day(scene):
        return [0, 0, 0]
    now = evaluated(scene)
    return [
        a + b
        for a, b in zip(
            now[scene_property("sun_light")], now[scene_property("moon_light")], strict=True
        )
    ]


def _new_probe(objects: list[Object], unit: float) -> Object:
    corners = np.array([o.matrix_world @ Vector(c) for o in objects for c in o.bound_box])
    low, high = corners.min(0), corners.max(0)
    size = np.maximum(high - low, _HEADROOM * unit)
    grid = bpy.data.lightprobes.new("Light Probes", "VOLUME")
    counts = np.clip(np.ceil(size / (_SPACING * unit)), 2, _MOST_ACROSS).astype(int).tolist()
    grid.resolution_x, grid.resolution_y, grid.resolution_z = counts
    grid.capture_world, grid.bake_samples = False, 256
    probe = bpy.data.objects.new(grid.name, grid)
    probe[RP_LIGHT_PROBES] = True
    probe.location = (*(low + high)[:2] / 2, low[2] + size[2] / 2)
    probe.scale = size / 2
    return probe
