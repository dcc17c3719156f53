"""Light shafts and soft particles: objects whose modifier makes cards that only the camera sees."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

import bpy
from bpy.types import Collection, Light, Object, Scene
from mathutils import Vector

from ...blender.bounces import hold_bounces, release_bounces
from ...blender.inputs import field_named, write_inputs
from ...blender.lengths import scale_lengths
from ...blender.names import RP_DAY_PART, RP_LOOK_RADIUS
from ...blender.objects import discard, show_only_to_camera
from ...blender.units import metre
from ...errors import UserError
from ..lighting.day import has_day
from ..lighting.other_suns import other_suns
from ..surfaces.choosing import air_modifier
from .presets import ElementPreset, load_element

_AHEAD = 0.3  # metres from a lamp to the mesh that its rays pass through


def add_light_shaft(
    scene: Scene,
    preset: str | Path = "",
    location: Sequence[float] | Vector = (0, 0, 0),
    light: Object | None = None,
    collection: Collection | None = None,
) -> Object:
    """Rays from `light`, or else from the day's sun, or else from the scene's own sun."""
    if light is not None and light.type != "LIGHT":
        raise UserError(f"{light.name} is not a light.")
    light = light or own_sun(scene)
    light = None if light and RP_DAY_PART in light else light
    is_lamp = light is not None and light.data.type != "SUN"
    chosen = load_element(preset or ("window" if is_lamp else "sunbeams"), ["light_shaft"])
    ahead = _AHEAD * metre(scene)
    half = _half_width(light.data, ahead) if light and is_lamp else 1.5 * metre(scene)
    shaft = add_cards(scene, "Light Shaft", chosen, half, collection)
    shaft.parent, shaft.location = (light, (0, 0, -ahead)) if is_lamp else (None, location)
    if light:
        follow_light(shaft, light, takes_colour="colour" not in chosen.values)
    return shaft


def own_sun(scene: Scene) -> Object | None:
    """The sun lamp of a scene that has no day, or None."""
    return None if has_day(scene) else next(iter(other_suns(scene)), None)


def follow_light(shaft: Object, light: Object, *, takes_colour: bool = True) -> None:
    modifier = air_modifier(shaft)
    assert modifier
    write_inputs(modifier, {"light": light, "parallel": light.data.type in ("SUN", "AREA")})
    if takes_colour:
        setattr(*field_named(modifier, "colour"), (*light.data.color, 1))


def add_soft_particles(
    scene: Scene,
    preset: str | Path = "",
    location: Sequence[float] | Vector = (0, 0, 0),
    collection: Collection | None = None,
) -> Object:
    chosen = load_element(preset or "mist", ["soft_particles"])
    particles = add_cards(scene, chosen.name, chosen, 3 * metre(scene), collection)
    particles.location = location
    return particles


def remove_cards(scene: Scene, objects: Iterable[Object]) -> None:
    """Delete the shafts and particles among these objects."""
    discard(scene, [each for each in objects if air_modifier(each) and each.is_editable])
    release_layers(scene)


def add_cards(
    scene: Scene, name: str, preset: ElementPreset, half: float, collection: Collection | None
) -> Object:
    """A square with the preset's modifier."""
    mesh = bpy.data.meshes.new(name)
    corners = [(x * half, y * half, 0) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    mesh.from_pydata(corners, [], [range(4)])
    obj = bpy.data.objects.new(name, mesh)
    (collection or scene.collection).objects.link(obj)
    modifier = obj.modifiers.new(preset.name, "NODES")
    modifier.node_group = preset.group
    preset.apply(modifier)
    scale_lengths(modifier, metre(scene))
    show_only_to_camera(obj)
    # Motion blur would smear a card that jumps from the end of its path back to the start.
    obj.cycles.use_deform_motion = False
    hold_bounces(scene, "air")
    return obj


def release_layers(scene: Scene) -> None:
    if not (any(map(air_modifier, scene.objects)) or RP_LOOK_RADIUS in scene):
        release_bounces(scene, "air")


def _half_width(lamp: Light, ahead: float) -> float:
    if lamp.type == "AREA":
        return float(lamp.size / 2)
    cone = min(lamp.spot_size, math.radians(120)) if lamp.type == "SPOT" else math.radians(60)
    return ahead * math.tan(cone / 2) * 0.7
