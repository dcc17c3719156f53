"""Adding a fire: a mesh that shows the flames, and a lamp that flickers with the frame number."""

import zlib
from collections.abc import Sequence

import bpy
from bpy.types import Collection, DriverTarget, Light, Material, MaterialSlot, Object, Scene
from mathutils import Vector

from ...blender.drivers import Read, Transform, drive, property_path
from ...blender.inputs import field_named
from ...blender.keyframes import drivers
from ...blender.names import RP_FIRE_FLICKER, RP_FIRE_NUMBER, RP_FIRE_POWER, RP_SKIP
from ..library import key_of
from ..lighting.lamps import LAMPS, choose_lamps, chosen_lamps
from ..surfaces.shading import styled_node
from .new_object import new_object, turned

# Radius and height, for flames about 1 high. Above them is room for sparks.
# A flat base would lie in the floor, and Cycles would step through both.
_PROFILE = [(0, 0), (0.33, 0.02), (0.42, 0.18), (0.45, 0.45), (0.42, 0.9), (0.3, 1.35), (0, 1.45)]
_LAMP_HEIGHT = 0.7
_WAVES = ((0.45, 7.3), (0.35, 17.9), (0.2, 31.1))
"""Each wave's share of the flicker, and its radians a second. They never fall into step."""


def add_fire(
    scene: Scene,
    location: Sequence[float] | Vector = (0, 0, 0),
    size: float = 1,
    collection: Collection | None = None,
    **values: object,
) -> Object:
    """Flames about `size` high. `values` are their material's inputs."""
    fire = new_object(scene, collection, turned(_PROFILE, 16), "fire", values)
    fire.location, fire.scale = location, (size,) * 3
    fire.data.shade_smooth()
    fire.active_material.diffuse_color = (1, 0.3, 0.02, 0.35)
    # The mesh is only a window on the flames: it casts no shadow, on toon and cel either.
    fire.data.attributes.new(RP_SKIP, "FLOAT", "FACE").data.foreach_set(
        "value", [1.0] * len(fire.data.polygons)
    )
    fire.visible_shadow = fire.visible_diffuse = False
    add_firelight(scene, fire, collection)
    return fire


def add_firelight(scene: Scene, fire: Object, collection: Collection | None = None) -> None:
    lamp = _new_lamp(fire, scene.render.fps / scene.render.fps_base)
    (collection or scene.collection).objects.link(lamp)
    number_fires()
    choose_firelight(scene, lamp)


def choose_firelight(scene: Scene, lamp: Object) -> None:
    """In Cycles, toon and cel see only the lamps that are chosen."""
    chosen = chosen_lamps(scene)
    is_wanted = any(key_of(group) == "chosen_lamps" for group in bpy.data.node_groups)
    if is_wanted and len(chosen) < len(LAMPS):
        choose_lamps(scene, [*chosen, lamp])


def number_fires() -> bool:
    """Give each fire a number of its own, by which a copy's source is found.

    Of those that share one, a library's keeps it, or else the oldest. Returns whether any changed.
    """
    lit = {each.parent for each in bpy.data.objects if is_firelight(each)}
    fires = [each for each in bpy.data.objects if each in lit or RP_FIRE_NUMBER in each]
    fixed = [each for each in fires if not each.is_editable or each.override_library]
    fires = [each for each in fires if each not in fixed]
    owners = {each[RP_FIRE_NUMBER]: each for each in fixed if RP_FIRE_NUMBER in each}
    for fire in sorted(fires, key=lambda each: each.session_uid):
        if RP_FIRE_NUMBER in fire:
            owners.setdefault(fire[RP_FIRE_NUMBER], fire)
    lacking = [each for each in fires if each not in owners.values()]
    for number, fire in enumerate(lacking, max(owners, default=0) + 1):
        fire[RP_FIRE_NUMBER] = number
    return bool(lacking)


def is_firelight(obj: Object) -> bool:
    return obj.type == "LIGHT" and RP_FIRE_POWER in obj.data


def lamp_of(obj: Object | None) -> Object | None:
    """The flickering lamp of a fire, given either, or None."""
    parts = (obj, *obj.children) if obj else ()
    return next(filter(is_firelight, parts), None)


def fuel_target(light: Light) -> DriverTarget | None:
    """Where a firelight's driver reads the fire's fuel."""
    curves = (
        drivers(light, "energy")
        if light.get(RP_FIRE_POWER) is not None and light.is_editable
        else ()
    )
    variable = curves[0].driver.variables.get("fuel") if curves else None
    return variable.targets[0] if variable else None


def follow_fuel() -> list[Light]:
    """Point lamps to fires that have another material now, as after Make Single User.

    Returns the lights that changed.
    """
    changed = []
    for lamp in bpy.data.objects:
        light = lamp.data
        if lamp.type == "LIGHT" and lamp.parent and light.users == 1:
            target = fuel_target(light)
            flames = [each for each in lamp.parent.material_slots if target and _is_fire(each)]
            if target and flames and target.id not in [slot.material for slot in flames]:
                target.id, target.data_path = flames[0].material, _fuel_path(flames[0].material)
                changed.append(light)
    return changed


def _is_fire(slot: MaterialSlot) -> bool:
    node = styled_node(slot.material)
    return node is not None and key_of(node.node_tree) == "fire"


def _fuel_path(material: Material) -> str:
    node = styled_node(material)
    assert node
    socket, name = field_named(node, "fuel")
    return f"node_tree.{socket.path_from_id(name)}"


def _new_lamp(fire: Object, fps: float) -> Object:
    light = bpy.data.lights.new("Firelight", "POINT")
    light.color, light.shadow_soft_size = (1, 0.42, 0.13), 0.15
    light[RP_FIRE_POWER], light[RP_FIRE_FLICKER] = 60.0, 0.3
    tip = "The lamp's mean watts, where it and its fire have a scale of 1"
    light.id_properties_ui(RP_FIRE_POWER).update(min=0, soft_max=1000, description=tip)
    tip = "How far the light swings about its mean"
    light.id_properties_ui(RP_FIRE_FLICKER).update(min=0, max=1, subtype="FACTOR", description=tip)
    lamp = bpy.data.objects.new("Firelight", light)
    lamp.parent, lamp.location = fire, (0, 0, _LAMP_HEIGHT)

    start = zlib.crc32(fire.name.encode()) % 1000
    # The scene's drivers read chosen lamps, so this one cannot read the scene's frame rate.
    waves = " + ".join(
        f"{part} * sin((frame + {start}) * {rate / fps:.4f})" for part, rate in _WAVES
    )
    material = fire.active_material
    drive(
        light,
        "energy",
        -1,
        f"power * size * size * fuel * (1 + flicker * ({waves}))",
        power=Read(light, property_path(RP_FIRE_POWER)),
        flicker=Read(light, property_path(RP_FIRE_FLICKER)),
        size=Transform(lamp, "SCALE_Z"),  # It keeps that when the fire's scale is applied.
        fuel=Read(material, _fuel_path(material), 1),
    )
    return lamp
