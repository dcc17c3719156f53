"""A throwaway scene to bake in, so that the user's own settings are never touched."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import bpy
from bpy.types import Material, Object, Scene
from mathutils import Matrix, Vector

from ...blender.names import RP_HAS_DAY, scene_property
from ...blender.scratch import scratch_data
from ...blender.tree_builder import TreeBuilder
from ..lighting.day import evaluated, has_day
from ..lighting.dusk import comes_on_at_dusk
from ..materials.channels import node_channels
from ..surfaces.shading import styled_node
from .still_set import lamps_in, set_objects, still_part

TARGET = "RP Bake Target"


@dataclass
class Studio:
    scene: Scene
    lights: dict[str, list[Object]]
    """Copies of the lights, by the map that they make. `light_with` puts them in the scene."""
    stand_ins: list[Material]
    """Matt copies of the stylised materials, which emit their colour and so bounce no light."""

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
        with bpy.context.temp_override(
            scene=self.scene,
            view_layer=layer,
            object=obj,
            active_object=obj,
            selected_objects=[obj],
            selected_editable_objects=[obj],
        ):
            yield


@contextmanager
def studio_of(shot: Scene) -> Iterator[Studio]:
    """A scene of the objects that the shot renders and that do not move, with no lights yet."""
    objects = set_objects(shot)
    with scratch_data(), _reflecting() as stand_ins:
        scene = bpy.data.scenes.new("RP Baking")
        scene.frame_current = shot.frame_current
        scene.world = bpy.data.worlds.new("RP Baking")
        scene.world.node_tree.nodes.clear()
        # Other materials that shade themselves from the day then find no light, and emit none.
        scene[RP_HAS_DAY] = 1.0
        lights: dict[str, list[Object]] = {"Sun": _white_sun(shot), "Lamps": [], "Dusk Lamps": []}
        for each in objects:
            for lamp, place in lamps_in(each):
                copy = _at(lamp, None if lamp == each else place)
                lights["Dusk Lamps" if comes_on_at_dusk(lamp) else "Lamps"].append(copy)
            if part := still_part(each):
                scene.collection.objects.link(part)
        yield Studio(scene, lights, stand_ins)


def _at(lamp: Object, place: Matrix | None) -> Object:
    """A copy. If it is given a place, nothing moves it from there."""
    copy = lamp.copy()
    copy.data = lamp.data.copy()
    if place is not None:
        copy.animation_data_clear()
        copy.constraints.clear()
        copy.parent, copy.matrix_world = None, place
    return copy


def _white_sun(shot: Scene) -> list[Object]:
    """One white sun lamp, aimed like the sun or the moon, whichever is higher. None with no day."""
    if not has_day(shot):
        return []
    now = evaluated(shot)
    bodies = (Vector(now[scene_property(f"{name}_direction")]) for name in ("sun", "moon"))
    lamp = bpy.data.lights.new("Sun", "SUN")
    lamp.energy, lamp.angle = math.pi, math.radians(1)
    sun = bpy.data.objects.new("Sun", lamp)
    sun.rotation_euler = max(bodies, key=lambda way: way.z).to_track_quat("Z", "Y").to_euler()
    return [sun]


@contextmanager
def _reflecting() -> Iterator[list[Material]]:
    nodes = {each: styled_node(each) for each in bpy.data.materials if each.library is None}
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


def _matt_copy(material: Material) -> Material:
    copy = material.copy()
    copy.node_tree.animation_data_clear()
    node, builder = styled_node(copy), TreeBuilder(copy.node_tree)
    assert node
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
