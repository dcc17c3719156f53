"""A bake is of what a render sees, for all of the shot, whatever the viewport shows."""

import bpy
import numpy as np
import pytest
from simulated import add_physics, add_rigid_body, add_zone, height_on, reopened, subjects

from rushing_place.blender.originals import changed
from rushing_place.scene.film.as_rendered import as_rendered
from rushing_place.scene.film.check import find_stale
from rushing_place.scene.film.simulation_baking import bake_simulations


def stale(scene, simulates=True):
    return " ".join(each.text for each in find_stale(scene, simulates=simulates))


@pytest.fixture
def cube(scene):
    scene.frame_end = 12
    return scene.objects["Cube"]


def in_sequence(scene):
    heights = [height_on(scene, frame) for frame in range(1, 11)]
    scene.frame_set(1)
    return pytest.approx(heights[-1], abs=1e-3)


@pytest.mark.parametrize("off", ["modifier", "object", "collection", "layer", "keyed"])
@pytest.mark.parametrize("add", [add_physics("CLOTH"), add_physics("PARTICLE_SYSTEM"), add_zone])
def test_what_is_off_in_the_viewport_is_baked_and_stays_off(scene, cube, tmp_path, add, off):
    add(cube)
    fallen = in_sequence(scene)
    scene.view_layers.new("Other")

    def switch():
        cube, branch = bpy.data.objects["Cube"], bpy.context.view_layer.layer_collection.children[0]
        return {
            "modifier": (cube.modifiers[0], "show_viewport", False),
            "collection": (branch.collection, "hide_viewport", True),
            "layer": (branch, "exclude", True),
        }.get(off, (cube, "hide_viewport", True))

    setattr(*switch())
    if off == "keyed":
        cube.keyframe_insert("hide_viewport")
    scene = reopened(tmp_path / "shot.blend")
    assert bake_simulations(scene) == []
    assert subjects(scene) == [] and stale(scene) == "" and not scene.collection.objects
    scene = reopened(tmp_path / "shot.blend")
    owner, name, value = switch()
    assert getattr(owner, name) == value
    scene.objects["Cube"].animation_data_clear()
    setattr(owner, name, not value)
    assert height_on(scene, 10) == fallen


@pytest.mark.parametrize("off", ["hide_viewport", "hide_render"])
def test_a_hidden_collider_still_stops_cloth(scene, cube, off):
    add_physics("CLOTH")(cube)
    bpy.ops.mesh.primitive_plane_add(size=9, location=(0, 0, -1.1))
    (floor := bpy.context.object).modifiers.new("Floor", "COLLISION")
    stopped = in_sequence(scene)
    setattr(floor, off, True)
    bake_simulations(scene)
    assert height_on(scene, 10) == stopped and stale(scene) == ""


def test_an_empty_bake_is_no_bake(scene, cube):
    with changed(add_physics("CLOTH")(cube), show_viewport=False):
        with bpy.context.temp_override(point_cache=cube.modifiers[0].point_cache):
            bpy.ops.ptcache.bake(bake=True)
        assert subjects(scene) == ["Cube: cloth"]
        bake_simulations(scene)
    assert subjects(scene) == [] and height_on(scene, 10) < -0.3


def subdivided(scene, cube):
    return cube.modifiers.new("Finer", "SUBSURF"), "levels", 2


def simplified(scene, cube):
    cube.modifiers.new("Finer", "SUBSURF").levels = 2
    scene.render.use_simplify, scene.render.simplify_subdivision = True, 0
    return scene.render, "simplify_subdivision", 6


def split_by_nodes(scene, cube):
    """Subdivided in renders alone."""
    tree = cube.modifiers.new("Finer", "NODES").node_group = add_zone(cube).node_group
    cube.modifiers.remove(cube.modifiers["Sink"])
    tree.nodes.clear()
    kinds = "NodeGroupInput", "GeometryNodeSubdivideMesh", "NodeGroupOutput"
    first, finer, last, test = map(tree.nodes.new, (*kinds, "GeometryNodeIsViewport"))
    tree.links.new(first.outputs[0], finer.inputs[0])
    tree.links.new(finer.outputs[0], last.inputs[0])
    level = tree.nodes.new("ShaderNodeMath")
    level.operation, level.inputs[0].default_value = "SUBTRACT", 1
    tree.links.new(test.outputs[0], level.inputs[1])
    tree.links.new(level.outputs[0], finer.inputs["Level"])
    return test, "mute", True


def points_on(scene, cube, frame):
    scene.frame_set(frame)
    shown = cube.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return np.array([each.co for each in shown.data.vertices])


@pytest.mark.parametrize(
    ("differ", "cause", "count"),
    [(subdivided, "'Finer'", 98), (simplified, "Simplify", 98), (split_by_nodes, "'Finer'", 26)],
)
def test_cloth_is_baked_with_the_vertices_of_the_render(scene, cube, differ, cause, count):
    owner, name, in_render = differ(scene, cube)
    before = getattr(owner, name)
    with bpy.context.temp_override(point_cache=add_physics("CLOTH")(cube).point_cache):
        bpy.ops.ptcache.bake(bake=True)
        assert cause in stale(scene, simulates=False)
        bpy.ops.ptcache.free_bake()
    changes = bake_simulations(scene)
    assert stale(scene) == "" and len(changes) == (differ is subdivided)
    assert getattr(owner, name) == (in_render if changes else before)
    setattr(owner, name, in_render)
    # It falls freely, and so in one piece.
    fall = points_on(scene, cube, 10) - points_on(scene, cube, 1)
    assert len(fall) == count and np.ptp(fall, axis=0).max() < 0.01 and fall[0, 2] < -0.3


@pytest.mark.parametrize("shot", [(1, 260), (301, 305)])
def test_a_default_cache_is_extended_to_the_shot_and_keeps_its_start(scene, cube, shot):
    scene.frame_end, scene.frame_start = reversed(shot)
    add_rigid_body(cube)
    cache = scene.rigidbody_world.point_cache
    cache.frame_end = 250
    assert len(bake_simulations(scene)) == 1
    assert (cache.frame_start, cache.frame_end) == (1, shot[1])
    # It has fallen for over ten seconds.
    assert height_on(scene, shot[1]) < height_on(scene, shot[1] - 1) - 3


@pytest.mark.parametrize("is_needed", [False, True])
def test_simplify_is_lifted_only_for_what_feeds_a_simulation(scene, cube, is_needed):
    simplified(scene, cube)
    scene.collection.objects.link(bystander := cube.copy())
    if not is_needed:
        cube.modifiers.clear()
    add_physics("CLOTH")(cube)
    with as_rendered(scene, [cube, bystander]):
        assert scene.render.simplify_subdivision == (6 if is_needed else 0)
        counts = [len(points_on(scene, each, 1)) for each in (cube, bystander)]
    assert counts == [98 if is_needed else 8, 8] and bystander.modifiers[0].levels == 2


@pytest.mark.parametrize("off", ["object", "modifier", "collection"])
def test_a_bake_that_cannot_be_compared_is_not_called_old(scene, cube, off):
    cloth = add_physics("CLOTH")(cube)
    bpy.ops.object.effector_add(type="WIND", location=(0, 0, -3))
    # So the bake has no wind, and the same frames as rendered have.
    bpy.context.object.field.strength, bpy.context.object.hide_viewport = 5000, True
    with bpy.context.temp_override(point_cache=cloth.point_cache):
        bpy.ops.ptcache.bake(bake=True)
    assert stale(scene) == ""
    cube.hide_viewport, cloth.show_viewport = off == "object", off != "modifier"
    cube.users_collection[0].hide_viewport = off == "collection"
    assert stale(scene) == ""


def test_an_end_that_the_user_chose_is_kept_and_named(scene, cube):
    add_physics("CLOTH")(cube).point_cache.frame_end = 5
    assert bake_simulations(scene) == []
    assert "ends at frame 5, and the shot at 12. Check the End frame of its cache" in stale(scene)


def test_particles_need_no_bake_once_the_last_has_died(scene, cube):
    add_physics("PARTICLE_SYSTEM")(cube).particle_system.settings.lifetime = 4
    bake_simulations(scene)
    assert stale(scene) == ""
