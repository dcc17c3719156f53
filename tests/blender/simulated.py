"""Simulations on the factory cube, and what the check says of them."""

from itertools import pairwise

import bpy
import numpy as np

from rushing_place.scene.film.check import find_problems


def subjects(scene):
    return [problem.subject for problem in find_problems(scene)]


def reopened(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    bpy.ops.wm.open_mainfile(filepath=str(path))
    return bpy.context.scene


def add_zone(obj):
    """It sinks by a unit on each frame."""
    tree = bpy.data.node_groups.new("Sink", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    kinds = ["NodeGroupInput", "GeometryNodeSimulationInput", "GeometryNodeTransform"]
    nodes = [tree.nodes.new(k) for k in (*kinds, "GeometryNodeSimulationOutput", "NodeGroupOutput")]
    nodes[1].pair_with_output(nodes[3])
    nodes[2].inputs["Translation"].default_value.z = -1
    for earlier, later in pairwise(nodes):
        tree.links.new(earlier.outputs["Geometry"], later.inputs["Geometry"])
    modifier = obj.modifiers.new("Sink", "NODES")
    modifier.node_group = tree
    bpy.context.view_layer.update()
    return modifier


def add_physics(kind):
    def add(obj):
        modifier = obj.modifiers.new(kind, kind)
        if kind == "SOFT_BODY":
            modifier.settings.use_goal = False
        if kind == "PARTICLE_SYSTEM":
            settings = modifier.particle_system.settings
            settings.count, settings.frame_end = 5, 1
        getattr(modifier, "particle_system", modifier).point_cache.frame_end = 12
        return modifier

    return add


def add_rigid_body(obj):
    bpy.ops.rigidbody.object_add()
    bpy.context.scene.rigidbody_world.point_cache.frame_end = 12


def height_on(scene, frame):
    scene.frame_set(frame)
    cube = scene.objects["Cube"].evaluated_get(bpy.context.evaluated_depsgraph_get())
    if cube.particle_systems:
        return np.mean([each.location.z for each in cube.particle_systems[0].particles])
    return np.mean([(cube.matrix_world @ each.co).z for each in cube.data.vertices])
