"""What Live Preview and playblasts know of objects: rest positions, masks, cut-outs and light."""

import bpy
import numpy as np
import pytest

from rushing_place.effects.look import Look, Step
from rushing_place.scene.limiting import limit_effect
from rushing_place.scene.look import apply_look, exposure_socket
from rushing_place.ui.live import meshes
from scripts.testbed import moves
from scripts.testbed.holding import true_motion
from scripts.testbed.previewing import Previewer, viewport
from scripts.testbed.rendering import linear, set_size
from scripts.testbed.slide import slide

SIDE = 64
X, Y = np.meshgrid(*[(np.arange(SIDE) + 0.5) / SIDE * 4 - 2] * 2)


@pytest.fixture
def above(scene):
    """An empty scene, seen from 10 above, where each pixel shows the point at `X` and `Y`."""
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    set_size(scene, SIDE, SIDE)
    camera = scene.camera
    camera.location, camera.rotation_euler = (0, 0, 10), (0, 0, 0)
    camera.data.type, camera.data.ortho_scale = "ORTHO", 4
    return Previewer((SIDE, SIDE))


def plane(x=0, y=0, z=0, size=2):
    bpy.ops.mesh.primitive_plane_add(size=size, location=(x, y, z))
    return bpy.context.object


def square(x=0, y=0, size=2):
    return (abs(X - x) < size / 2) & (abs(Y - y) < size / 2)


def new_material(*objects):
    material = bpy.data.materials.new("Theirs")
    for obj in objects:
        obj.data.materials.append(material)
    return material


@pytest.mark.parametrize("move", [moves.bending, moves.behind_window, moves.warping])
def test_marks_hold_on_a_figure_that_bends(scene, move):
    moves.build_set(scene)
    figure = move(scene)
    scene.camera.data.lens = 60
    set_size(scene, 320, 180)
    truth = true_motion(scene, 12, figure)
    apply_look(scene, Look.of(Step.of("halftone", anchor="surface", density=22)))
    previewer, frames = Previewer((320, 180)), []
    for frame in (11, 12):
        scene.frame_set(frame)
        frames.append(previewer.picture()[..., 0] > 0.5)
    assert 0.1 < frames[1][truth.region].mean() < 0.9
    assert slide(*frames, *truth) < 0.1


@pytest.mark.parametrize("builders", [(), ("MIRROR", "SUBSURF")])
def test_a_rest_position_is_the_place_before_deforming_and_moving(above, builders):
    obj = plane(0.5)
    warp = obj.modifiers.new("Slide", "DISPLACE")
    warp.direction, warp.mid_level, warp.strength = "Y", 0, 0.5
    for kind in builders:
        obj.modifiers.new(kind, kind)
    obj.scale = (1.5, 1, 0.5)
    for warp.strength in (0.5, -0.25):
        [rest] = above.passes("rest")
        inside = square(0.5, warp.strength, size=0.8)
        assert rest[inside, 0] == pytest.approx(X[inside] - 0.5, abs=1e-3)
        assert rest[inside, 1] == pytest.approx(Y[inside] - warp.strength, abs=1e-3)
    assert all(each.show_viewport for each in obj.modifiers)


def test_supplied_coordinates_count_on_every_instance_and_in_edit_mode(scene, above):
    obj = plane(-1, size=1)
    given = obj.data.attributes.new("rp_rest", "FLOAT_VECTOR", "POINT")
    given.data.foreach_set("vector", [1, 2, 3] * 4)
    group = bpy.data.collections.new("Group")
    group.objects.link(obj)
    for y in (-1, 1):
        bpy.ops.object.collection_instance_add(collection="Group", location=(2, y, 0))
    bpy.context.view_layer.objects.active = obj
    for mode in ("OBJECT", "EDIT"):
        bpy.ops.object.mode_set(mode=mode)
        [rest] = above.passes("rest")
        expected = square(-1, 0, 1) | square(1, -1, 1) | square(1, 1, 1)
        assert (np.isclose(rest, (1, 2, 3)).all(axis=2) == expected).all()


def test_a_skipped_face_holds_marks_by_its_place_in_the_world(above):
    plane(1).data.attributes.new("rp_skip", "FLOAT", "FACE").data[0].value = 1
    [rest] = above.passes("rest")
    assert rest[square(1), 0] == pytest.approx(X[square(1)], abs=1e-3)


def test_only_a_mesh_that_changed_is_sent_again_and_none_for_plain_lines(above, monkeypatch):
    moved, edited = plane(-1), plane(1)
    sent, send = [], meshes._batches
    monkeypatch.setattr(meshes, "_batches", lambda *args: sent.append(1) or send(*args))
    above.passes("depth", "normal")
    assert not sent
    above.passes("rest")
    moved.location.y, edited.data.vertices[0].co.z = 1, 1
    [rest] = above.passes("rest")
    assert len(sent) == 3
    assert rest[..., 2].max() > 0.9


def test_each_effect_has_its_own_mask(scene, above):
    left, right = plane(-1), plane(1, 1)
    plane(z=1, size=1)
    bpy.ops.object.empty_add()
    right.parent = rig = bpy.context.object
    red, blue = (Step.of("halftone", ink=each, paper=each) for each in ("#ff0000", "#0000ff"))
    apply_look(scene, Look.of(red, blue))
    limit_effect(scene, 1, [left])
    limit_effect(scene, 2, [rig])
    picture = above.picture()
    for colour, place in (((1, 0, 0), square(-1)), ((0, 0, 1), square(1, 1))):
        is_inked = np.isclose(picture, colour, atol=1e-3).all(axis=2)
        assert (is_inked == place & ~square(size=1)).all()


def test_objects_assets_and_materials_each_have_a_number(scene, above):
    first, second, third = plane(-1, -1), plane(1, -1), plane(-1, 1)
    second.parent, second.location = first, (2, 0, 0)
    new_material(first, third)
    found = above.passes("object_id", "asset_id", "material_id")
    quarters = [each[16::32, 16::32].reshape(4, 3) for each in found]
    for values, firsts in zip(quarters, ([0, 1, 2], [0, 0, 2], [0, 1, 0]), strict=True):
        numbers = list(values[:3, 0])
        assert [numbers.index(each) for each in numbers] == firsts
        assert 0 < min(numbers) < max(numbers) <= 1
        assert values[:3, 1:].tolist() == [[1, 0]] * 3
        assert values[3, 0] == 0


def test_it_gives_only_the_inputs_that_are_asked_for_and_that_it_has(scene, above):
    scene.frame_set(7)
    plain, asked = above.inputs(), above.inputs("frame_number", "haze", "light")
    assert plain.keys() == {"image", "camera_forward", "camera_right", "camera_up", "camera_span"}
    assert asked.keys() - plain.keys() == {"frame_number", "light"}
    assert asked["frame_number"] == 7


def test_solid_shading_sees_through_glass_and_tells_colour_from_light(above):
    new_material(plane(size=3)).diffuse_color = (0.6, 0.3, 0.1, 1)
    colour, light, image = (a[32, 32] for a in above.passes("surface_colour", "light", "image"))
    assert colour == pytest.approx((0.6, 0.3, 0.1), abs=0.01)
    gain = (colour * light).sum() / linear(image).sum()
    assert colour * light / gain == pytest.approx(linear(image), abs=0.03)
    new_material(plane(z=2)).diffuse_color = (1, 1, 1, 0.2)
    [depth] = above.passes("depth")
    assert depth[square(size=3), 0] == pytest.approx(10, abs=0.01)


@pytest.mark.parametrize("shading", ["SOLID", "MATERIAL"])
def test_under_the_viewports_own_light_a_ball_is_mostly_lit_whatever_the_fit(scene, above, shading):
    bpy.ops.mesh.primitive_uv_sphere_add(radius=2)
    scene.camera.location, scene.camera.rotation_euler = (0, -10, 0), (np.pi / 2, 0, 0)
    viewport().space.shading.type = shading
    marks = Step.of("halftone", tone_from="light", solid_shade=True)
    for stops, shade_below in ((-5, 0.7), (4, 0.02)):
        apply_look(scene, Look.of(Step.of("levels", shade_below=shade_below), marks))
        exposure_socket(scene).default_value = stops
        assert 0.04 < 1 - above.picture()[np.hypot(X, Y) < 2, 0].mean() < 0.3


def test_material_shading_sees_through_cut_outs_and_windows(above):
    floor, by_texture, by_nodes, window = (
        plane(size=4),
        plane(-1, 1, 1),
        plane(1, 1, 1),
        plane(0, -1, 1),
    )
    image = bpy.data.images.new("Leaf", 32, 1, alpha=True)
    image.pixels = [value for x in range(32) for value in (1, 1, 1, x >= 16)]
    trees = [new_material(each).node_tree for each in (by_texture, by_nodes, window)]
    alphas = [tree.nodes["Principled BSDF"].inputs["Alpha"] for tree in trees]
    texture = trees[0].nodes.new("ShaderNodeTexImage")
    texture.image = image
    trees[0].links.new(texture.outputs["Alpha"], alphas[0])
    checks = trees[1].nodes.new("ShaderNodeTexChecker")
    checks.inputs["Scale"].default_value = 1
    trees[1].links.new(trees[1].nodes.new("ShaderNodeNewGeometry").outputs[0], checks.inputs[0])
    trees[1].links.new(checks.outputs[1], alphas[1])
    by_nodes.location.z, alphas[2].default_value = 0.5, 0.2
    glass = new_material(plane(1, -1, 2)).node_tree.nodes["Principled BSDF"].inputs
    glass["Transmission Weight"].default_value, glass["Roughness"].default_value = 1, 0
    seen_from_behind = plane(z=3, size=4)
    seen_from_behind.rotation_euler.x = np.pi
    new_material(seen_from_behind).use_backface_culling = True
    viewport().space.shading.type = "MATERIAL"

    depth, rest, on_floor = above.passes("depth", "rest", masks={"floor": {floor.name}})
    leaf = square(-1, 1) & (X > -1)
    checked = square(0.5, 1.5, 1) | square(1.5, 0.5, 1)
    assert depth[..., 0] == pytest.approx(10 - leaf - checked * 0.5, abs=0.01)
    is_floor = depth[..., 0] > 9.9
    assert (on_floor[..., 0] == is_floor).all()
    assert rest[is_floor, 0] == pytest.approx(X[is_floor], abs=1e-3)
