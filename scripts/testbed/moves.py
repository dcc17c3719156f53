"""Shots that test whether marks hold. A move that adds a figure returns it."""

import math
from collections.abc import Callable
from pathlib import Path

import bpy
from bpy.types import Object, Scene, bpy_struct

from rushing_place.blender.tree_builder import TreeBuilder

Move = Callable[[Scene], Object | None]

DOLLY_FRAMES = 57


def build_set(scene: Scene) -> None:
    """A floor, a wall, and plain shapes, one of them stretched, under a sun and an even sky."""
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    bpy.ops.mesh.primitive_plane_add(size=200)
    bpy.ops.mesh.primitive_cube_add(location=(0, 7, 2), size=1)
    bpy.context.object.scale = (14, 0.4, 4)
    bpy.ops.mesh.primitive_uv_sphere_add(location=(-1.6, 0.5, 1), segments=64, ring_count=32)
    bpy.ops.object.shade_smooth()
    bpy.ops.mesh.primitive_cube_add(location=(1.7, 1, 0.75), size=1.5, rotation=(0, 0, 0.5))
    bpy.ops.mesh.primitive_cylinder_add(location=(0.2, 3, 1.5), radius=0.5, depth=3, vertices=64)
    bpy.ops.object.shade_auto_smooth()
    grey = bpy.data.materials.new("Grey")
    surface = grey.node_tree.nodes["Principled BSDF"].inputs
    surface["Base Color"].default_value = (0.45, 0.45, 0.45, 1)
    surface["Specular IOR Level"].default_value = 0
    for each in scene.objects:
        if each.type == "MESH":
            each.data.materials.append(grey)
    bpy.ops.object.light_add(type="SUN", rotation=(0.9, 0, 0.7))
    bpy.context.object.data.energy = 2.5
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.3, 0.3, 0.3, 1)
    scene.camera.data.lens, scene.camera.data.clip_end = 35, 1000
    scene.camera.location, scene.camera.rotation_euler = (0, -6, 1.7), (math.radians(84), 0, 0)


def _drive(owner: bpy_struct, path: str, index: int, expression: str) -> None:
    owner.driver_add(path, index).driver.expression = expression


def _rig(scene: Scene) -> Object:
    bpy.ops.object.empty_add()
    scene.camera.parent = bpy.context.object
    return bpy.context.object


def truck(scene: Scene) -> None:
    _drive(scene.camera, "location", 0, "frame * 0.04")


def orbit(scene: Scene) -> None:
    _drive(_rig(scene), "rotation_euler", 2, "frame * 0.015")


def dolly(scene: Scene) -> None:
    """Along the camera's axis, to eight times closer to the foot of the wall, at an even rate."""
    scene.frame_end = DOLLY_FRAMES
    scene.camera.rotation_euler = (
        math.pi / 2 - math.atan2(3.2, math.hypot(3, 16)),
        0,
        -math.atan2(3, 16),
    )
    left = f"pow(8, (1 - frame) / {DOLLY_FRAMES - 1})"
    for axis, (target, away) in enumerate([(-3, -3), (6.8, -16), (0.1, 3.2)]):
        _drive(scene.camera, "location", axis, f"{target} + {away} * {left}")


def pan(scene: Scene) -> None:
    _drive(scene.camera, "rotation_euler", 2, "frame * 0.004")


def zoom(scene: Scene) -> None:
    _drive(scene.camera.data, "lens", -1, "35 * pow(1.015, frame)")


def bending(scene: Scene) -> Object:
    """A skinned, stretched figure that bends and travels. Returns it."""
    bpy.ops.object.armature_add(location=(0, -2.5, 0.3), radius=1)
    rig = bpy.context.object
    bpy.ops.mesh.primitive_monkey_add(location=(0, -2.5, 1.3), size=1.4)
    figure = bpy.context.object
    figure.parent, figure.matrix_parent_inverse = rig, rig.matrix_world.inverted()
    figure.scale.x = 1.3
    group = figure.vertex_groups.new(name=rig.data.bones[0].name)
    for vertex in figure.data.vertices:
        group.add([vertex.index], min(max(vertex.co.z + 0.5, 0), 1), "REPLACE")
    figure.modifiers.new("Skin", "ARMATURE").object = rig
    figure.modifiers.new("Smooth", "SUBSURF")
    rig.pose.bones[0].rotation_mode = "XYZ"
    _drive(rig.pose.bones[0], "rotation_euler", 1, "frame * 0.05")
    _drive(rig, "location", 0, "frame * 0.02")
    return figure


def behind_window(scene: Scene) -> Object:
    """The same figure, seen through a pane that fills the view."""
    bpy.ops.mesh.primitive_plane_add(size=4, location=(0, -5, 1.7), rotation=(math.pi / 2, 0, 0))
    glass = bpy.data.materials.new("Glass")
    glass.node_tree.nodes["Principled BSDF"].inputs["Alpha"].default_value = 0.15
    glass.surface_render_method, glass.diffuse_color[3] = "BLENDED", 0.15
    bpy.context.object.data.materials.append(glass)
    return bending(scene)


def warping(scene: Scene) -> Object:
    """A figure that geometry nodes twist and carry along. Returns it."""
    bpy.ops.mesh.primitive_monkey_add(location=(0, -2.5, 1.3), size=1.4)
    figure = bpy.context.object
    builder = TreeBuilder(bpy.data.node_groups.new("Warp", "GeometryNodeTree"))
    for side in ("INPUT", "OUTPUT"):
        builder.tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    place = builder.add("GeometryNodeInputPosition").outputs[0]
    frame = builder.add("GeometryNodeInputSceneTime").outputs["Frame"]
    twist = builder.math("MULTIPLY", builder.vector_math("DOT_PRODUCT", place, (0, 0, 0.06)), frame)
    wires = {
        "Geometry": builder.add("NodeGroupInput").outputs[0],
        "Position": builder.add("ShaderNodeVectorRotate", {0: place, "Angle": twist}).outputs[0],
        "Offset": builder.vector_math("MULTIPLY", frame, (0.02, 0, 0)),
    }
    builder.add("NodeGroupOutput", {0: builder.add("GeometryNodeSetPosition", wires).outputs[0]})
    figure.modifiers.new("Warp", "NODES").node_group = builder.tree
    figure.modifiers.new("Smooth", "SUBSURF")
    return figure


def imported(path: Path, clip: str) -> Callable[[Scene], Object]:
    """A glTF character, scaled to fill the middle of the frame, playing a clip as it travels."""

    def move(scene: Scene) -> Object:
        bpy.ops.import_scene.gltf(filepath=str(path))
        rig = next(each for each in bpy.context.selected_objects if each.type == "ARMATURE")
        figure = next(each for each in rig.children if each.type == "MESH")
        rig.animation_data.action = bpy.data.actions[clip]
        rig.animation_data.action_slot = rig.animation_data.action.slots[0]
        size = max(figure.dimensions)
        bpy.ops.object.empty_add(location=(0, -2.5, 0), rotation=(0, 0, 1.2))
        (rig.parent or rig).parent, bpy.context.object.scale = bpy.context.object, [2.4 / size] * 3
        _drive(bpy.context.object, "location", 0, "frame * 0.02")
        return figure

    return move
