"""The day's sun, moon and haze. They follow the scene that shows them, so can be shared."""

import math

import bmesh
import bpy
from bpy.types import Material, Object, Scene

from ...blender.drivers import Read, drive, scene_path
from ...blender.keyframes import drivers
from ...blender.names import RP_DAY_PART, RP_SKIP
from ...blender.objects import discard, show_only_to_camera
from ...blender.tree_builder import TreeBuilder
from ...blender.tree_layout import arrange
from ...blender.units import metre
from ..library import node_group

_HAZE_REACH = 2000
"""Metres from the middle of the haze to its sides and its floor."""


def day_parts(scene: Scene) -> dict[str, Object]:
    return {each[RP_DAY_PART]: each for each in reversed(scene.objects[:]) if RP_DAY_PART in each}


def remove_parts(scene: Scene) -> None:
    """With their copies, but for those that the user has made their own by clearing drivers."""
    parts = day_parts(scene).values()
    for each in scene.objects:
        if RP_DAY_PART in each and not (each in parts or each.library or drivers(each, "")):
            del each[RP_DAY_PART]
    discard(scene, [each for each in scene.objects if RP_DAY_PART in each])


def ensure_parts(scene: Scene) -> None:
    """Add those that are missing, and drive them all afresh."""
    present = day_parts(scene)
    for name in ("sun", "moon", "haze"):
        part = present.get(name)
        if part is None:
            part = _new_haze(scene) if name == "haze" else _new_lamp(name, metre(scene))
            part[RP_DAY_PART] = name
            scene.collection.objects.link(part)
        if part.library is None:
            _drive_haze(part) if name == "haze" else _drive_lamp(part, name)


def _new_lamp(name: str, unit: float) -> Object:
    lamp = bpy.data.lights.new(name.title(), "SUN")
    # At this strength a white face comes out as the lamp's colour.
    lamp.energy, lamp.angle = math.pi, math.radians(1)
    light = bpy.data.objects.new(lamp.name, lamp)
    light.location = (0, 0, (8 if name == "sun" else 7) * unit)
    return light


def _drive_lamp(light: Object, name: str) -> None:
    x, y, z = (Read(None, scene_path(f"{name}_direction", index)) for index in range(3))
    light.rotation_mode, light.rotation_euler.y = "XYZ", 0
    drive(light, "rotation_euler", 0, "acos(clamp(z, -1, 1))", z=z)
    drive(light, "rotation_euler", 2, "atan2(x, -y)", x=x, y=y)
    for index in range(3):
        drive(
            light.data,
            "color",
            index,
            "light",
            light=Read(None, scene_path(f"{name}_light", index)),
        )


def _new_haze(scene: Scene) -> Object:
    """A box of air. A world's own volume has no end, so it would put out the sun and the sky."""
    mesh = bpy.data.meshes.new("Haze")
    box = bmesh.new()
    for corner in bmesh.ops.create_cube(box, size=2)["verts"]:
        corner.co.z = min(corner.co.z, 0)
    box.to_mesh(mesh)
    box.free()
    mesh.attributes.new(RP_SKIP, "FLOAT", "FACE").data.foreach_set("value", [1] * 6)
    haze = bpy.data.objects.new("Haze", mesh)
    if scene.camera:
        haze.location.xy = scene.camera.matrix_world.translation.xy
    haze.scale = [_HAZE_REACH * metre(scene)] * 3
    haze.display_type, haze.hide_select = "BOUNDS", True
    show_only_to_camera(haze)
    return haze


def _drive_haze(haze: Object) -> None:
    if not any(haze.data.materials):
        haze.data.materials.clear()
        haze.data.materials.append(_haze_material())
    drive(haze, "location", 2, "height", height=Read(None, scene_path("haze_height")))
    # It would tint a transparent film, and a layer's material override would make it a wall.
    drive(
        haze,
        "hide_render",
        -1,
        "density <= 0 or is_clear or override >= 0",
        density=Read(None, scene_path("haze_density")),
        is_clear=Read(None, "render.film_transparent"),
        override=Read(None, "material_override.pass_index", -1, shown="VIEW_LAYER"),
    )


def _haze_material() -> Material:
    if found := [
        each for each in bpy.data.materials if RP_DAY_PART in each and each.library is None
    ]:
        return found[0]
    material = bpy.data.materials.new("RP Haze")
    material[RP_DAY_PART] = "haze"
    builder = TreeBuilder(material.node_tree)
    builder.tree.nodes.clear()
    air = builder.add("ShaderNodeGroup", node_tree=node_group("haze"))
    builder.add("ShaderNodeOutputMaterial", {"Volume": air.outputs[0]})
    arrange(builder.tree)
    return material
