"""A throwaway scene to bake in, so that the user's own settings are never touched."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import bpy
from bpy.types import Material, Object
from mathutils import Vector

from ...blender.names import RP_DAY_PART, RP_HAS_DAY, scene_property
from ...blender.scratch import scratch_data
from ...blender.tree_builder import TreeBuilder
from ..lighting.day import evaluated, has_day
from ..lighting.dusk import comes_on_at_dusk
from ..lighting.lamps import rendered_objects
from ..materials.channels import node_channels
from ..surfaces.shading import styled_node
from .targets import moves

TARGET = "RP Bake Target"


@dataclass
class Studio:
    scene: Any
    lights: dict[str, list[Any]]
    """Copies of the lights, by the map that they make. None is in the scene until it is lit."""
    stand_ins: list[Any]
    """Materials that reflect light, for those that only give out a picture of it."""

    def light_with(self, lights: list[Object]) -> None:
        linked = self.scene.collection.objects
        for each in [each for each in linked if each.type == "LIGHT"]:
            linked.unlink(each)
        for each in lights:
            linked.link(each)

    @contextmanager
    def working_on(self, obj: Object) -> Iterator[None]:
        layer = self.scene.view_layers[0]
        layer.update()
        # The user's selection arrives with the objects, and Edit Mode would take all of it.
        for each in layer.objects.selected[:]:
            each.select_set(False, view_layer=layer)
        obj.select_set(True, view_layer=layer)
        layer.objects.active = obj
        members = {
            "scene": self.scene,
            "view_layer": layer,
            "object": obj,
            "active_object": obj,
        }
        members |= {"selected_objects": [obj], "selected_editable_objects": [obj]}
        context: Any = bpy.context
        with context.temp_override(**members):
            yield


@contextmanager
def studio_of(shot: Any) -> Iterator[Studio]:
    """All that the shot renders and that stays still, in the dark."""
    objects = [each for each in rendered_objects(shot) if RP_DAY_PART not in each]
    with scratch_data(), _reflecting() as stand_ins:
        scene: Any = bpy.data.scenes.new("RP Baking")
        scene.frame_current = shot.frame_current
        scene.world = bpy.data.worlds.new("RP Baking")
        scene.world.node_tree.nodes.clear()
        # A day with no light in it blacks out any other material that paints its own.
        scene[RP_HAS_DAY] = 1.0
        lights: dict[str, list[Any]] = {"Sun": _white_sun(shot), "Lamps": [], "Dusk Lamps": []}
        for each in objects:
            if each.type == "LIGHT":
                copy = each.copy()
                copy.data = each.data.copy()
                lights["Dusk Lamps" if comes_on_at_dusk(each) else "Lamps"].append(copy)
            elif not moves(each) and each.type != "LIGHT_PROBE":
                scene.collection.objects.link(each)
        yield Studio(scene, lights, stand_ins)


def _white_sun(shot: Any) -> list[Any]:
    """It stands where the higher of the sun and the moon does."""
    if not has_day(shot):
        return []
    now = evaluated(shot)
    bodies = (Vector(now[scene_property(f"{name}_direction")]) for name in ("sun", "moon"))
    lamp: Any = bpy.data.lights.new("Sun", "SUN")
    lamp.energy, lamp.angle = math.pi, math.radians(1)
    sun = bpy.data.objects.new("Sun", lamp)
    sun.rotation_euler = max(bodies, key=lambda way: way.z).to_track_quat("Z", "Y").to_euler()
    return [sun]


@contextmanager
def _reflecting() -> Iterator[list[Any]]:
    materials: Any = bpy.data.materials
    nodes = {each: styled_node(each) for each in materials if each.library is None}
    styled = [each for each, node in nodes.items() if node and "Base Colour" in node.inputs]
    swapped = {}
    try:
        for material in styled:
            swapped[material] = _matt_copy(material)
            material.user_remap(swapped[material])
        yield list(swapped.values())
    finally:
        for material, copy in swapped.items():
            copy.user_remap(material)


def _matt_copy(material: Material) -> Any:
    copy = material.copy()
    copy.node_tree.animation_data_clear()
    node, builder = styled_node(copy), TreeBuilder(copy.node_tree)
    channels = node_channels(node)
    wires = {
        "Base Color": channels["Base Colour"],
        "Alpha": channels.get("Alpha", 1),
        "Emission Color": channels.get("Emission", (0, 0, 0)),
        "Emission Strength": 1,
        "Specular IOR Level": 0,
    }
    matt = builder.add("ShaderNodeBsdfPrincipled", wires).outputs[0]
    for output in [each for each in builder.tree.nodes if each.type == "OUTPUT_MATERIAL"]:
        builder.feed(output.inputs["Surface"], matt)
    builder.tree.nodes.remove(node)
    builder.tree.nodes.active = builder.add("ShaderNodeTexImage", name=TARGET, select=True)
    return copy
