"""What toon, cel and paint show, on shapes whose light is known."""

import math

import bpy
import numpy as np
import pytest
from stages import ENGINES, stage

from rushing_place.blender.inputs import write_inputs
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.dither import Dither
from rushing_place.scene.library import node_group
from rushing_place.scene.lighting.rig import add_light_rig
from rushing_place.scene.materials.assigning import assign_material, revert_material
from rushing_place.scene.outlines.hull import add_outline
from rushing_place.scene.surfaces.shading import styled_node
from rushing_place.scene.trees.planting import add_tree
from rushing_place.scene.trees.species import load_species
from scripts.testbed.rendering import linear, render

CENTRE = np.array([0, 0, -5])
CODES = {
    "black": "#000000",
    "dark": "#ff0000",
    "mid": "#00ff00",
    "light": "#0000ff",
    "white": "#ffffff",
}


def ball(radius=1, place=CENTRE):
    bpy.ops.mesh.primitive_uv_sphere_add(segments=96, ring_count=48, radius=radius, location=place)
    bpy.ops.object.shade_smooth()
    return bpy.context.object


def floor():
    bpy.ops.mesh.primitive_plane_add(size=10, location=CENTRE)
    return bpy.context.object


def styled(scene, obj, preset, **values):
    scene.render.dither_intensity = 0
    assign_material(scene, [obj], preset)
    node = styled_node(obj.active_material)
    write_inputs(node, values)
    return node


def key_light(scene, degrees, distance=100):
    """The rig's key alone, so far round from the camera towards +X."""
    key, *others = add_light_rig(scene, [])
    for other in others:
        other.hide_render = True
    angle = math.radians(degrees)
    key.parent, key.location = (
        None,
        CENTRE + distance * np.array([math.sin(angle), 0, math.cos(angle)]),
    )
    key.data.color, key.data.energy = (1, 1, 1), (math.tau * distance) ** 2
    return key


def middle_row(scene):
    picture = render(scene)
    return linear(picture[len(picture) // 2, :, :3] / 255)


@pytest.mark.parametrize("engine", ENGINES)
def test_toon_levels_fall_at_the_angles_that_the_thresholds_predict(scene, engine):
    stage(scene, (400, 4), engine, ortho=2)
    sphere = ball()
    key_light(scene, 60, distance=1000)
    from_light = 60 - np.degrees(np.arcsin((np.arange(400) + 0.5) / 200 - 1))
    for preset, middles in {
        "toon": (0.1, 0.4, 0.7, 0.9),
        "toon-graph": (0.1, 0.4, 0.6, 0.85),
    }.items():
        styled(scene, sphere, preset, **CODES)
        red, green, blue = middle_row(scene)[:370].T > 0.5
        edges = [from_light[each.argmax()] for each in (red, green, blue, red & blue)]
        assert edges == pytest.approx(
            [math.degrees(math.acos(v / 0.8 - 0.25)) for v in middles], abs=0.6
        )
    # EEVEE's shader is compiled by now, so its shadow is checked here too.
    blocker = sphere.copy()
    scene.collection.objects.link(blocker)
    blocker.location, blocker.scale = CENTRE + 5 * np.array([0.87, 0, 0.5]), (2, 2, 2)
    assert middle_row(scene)[150:350] == pytest.approx(np.tile((1, 0, 0), (200, 1)), abs=0.02)


@pytest.mark.parametrize("view", ["AgX", "Standard"])
def test_toon_levels_lie_in_the_dither_zones(scene, view):
    stage(scene, (200, 2), ortho=2)
    scene.view_settings.view_transform = view
    node = styled(scene, ball(), "toon", bias=0, scale=1)
    key_light(scene, 60)
    facing = (-0.1, 0.3, 0.5, 0.85, 0.95)
    columns = [int(100 + 100 * math.sin(math.radians(60) - math.acos(each))) for each in facing]
    starts = [
        getattr(Dither, f"{zone}_start").default for zone in ("dark", "mid", "light", "bright")
    ]
    for grey in (0.8, 1):
        node.inputs["Base Colour"].default_value = (grey, grey, grey, 1)
        tones = render(scene)[1, columns, :3] @ (0.299, 0.587, 0.114) / 255
        assert list(np.digitize(tones, starts)) == [0, 1, 2, 3, 4]


def test_toon_fades_with_distance_only_with_falloff(scene):
    stage(scene, (4, 4), ortho=0.1)
    node = styled(scene, floor(), "toon", **CODES)
    key_light(scene, 0, distance=1).location.z += 2
    assert middle_row(scene)[2] == pytest.approx((0, 1, 0), abs=0.01)
    write_inputs(node, {"falloff": 0})
    assert middle_row(scene)[2] == pytest.approx((1, 1, 1), abs=0.01)


@pytest.mark.parametrize("preset", ["toon", "cel"])
def test_a_scene_with_no_lights_still_shows_form(scene, preset):
    stage(scene, (32, 32), ortho=1.3)
    styled(scene, ball(), preset)
    tones = render(scene)[..., 1]
    assert np.median(tones) > 110
    assert np.ptp(tones) > 60


@pytest.mark.parametrize(("preset", "engine"), [("toon", "CYCLES"), *(("cel", e) for e in ENGINES)])
def test_a_ball_casts_its_shadow(scene, preset, engine):
    stage(scene, (100, 4), engine, ortho=2)
    assign_material(scene, [floor(), ball(0.3, np.add(CENTRE, (2, 0, 2)))], preset)
    key_light(scene, 45).data.shadow_soft_size = 0
    tones = middle_row(scene)[:, 1]
    shadow = np.flatnonzero(tones < tones[0] / 2)
    assert len(shadow) / 50 == pytest.approx(0.6 * math.sqrt(2), abs=0.08)
    assert shadow.mean() == pytest.approx(49.5, abs=2)


@pytest.mark.parametrize("preset", ["toon", "cel"])
def test_hulls_cast_no_shadow(scene, preset):
    stage(scene, (60, 4), ortho=2)
    objects = [
        floor(),
        ball(0.3, np.add(CENTRE, (2, 0, 2))),
        ball(0.2, np.add(CENTRE, (0.7, 0, 0.2))),
    ]
    assign_material(scene, objects, preset)
    scene.render.dither_intensity = 0
    key_light(scene, 45)
    plain = middle_row(scene)[:, 1]
    add_outline(scene, objects[1:], width=2)
    outlined = middle_row(scene)[:, 1]
    away_from_the_line = np.r_[:41, 48:54]
    assert np.abs(outlined - plain).max() > 0.1
    assert outlined[away_from_the_line] == pytest.approx(plain[away_from_the_line], abs=0.02)


@pytest.mark.parametrize("caster", ["crown", "hulls"])
def test_a_crown_and_a_heap_of_hulls_cast_a_solid_shadow(scene, caster):
    stage(scene, (60, 4), ortho=0.5)
    assign_material(scene, [floor()], "cel")
    key_light(scene, 45)
    lit = middle_row(scene)[:, 1]
    if caster == "crown":
        tree = add_tree(scene.collection, load_species("oak"))
        tree.location, tree.scale = np.add(CENTRE, (2, 0, 1)), (0.25,) * 3
    else:
        heap = [ball(0.3, np.add(CENTRE, (2, y, 2))) for y in np.linspace(-0.02, 0.02, 5)]
        add_outline(scene, heap, width=12)
    assert (middle_row(scene)[:, 1] < lit / 2).mean() > 0.9


def plateaus(tones):
    values, counts = np.unique(tones.round(2), return_counts=True)
    return values[counts > 6]


def test_cel_has_as_many_bands_as_asked_and_a_rim(scene):
    stage(scene, (200, 2), ortho=2)
    node = styled(scene, ball(), "cel", rim_strength=0)
    key_light(scene, 80)
    for count in (2, 4):
        write_inputs(node, {"bands": count})
        plain = middle_row(scene)[:, 1]
        assert len(plateaus(plain)) == count
    write_inputs(node, {"rim_strength": 0.3, "rim_width": 0.6, "rim_in_shade": 1})
    brightened = middle_row(scene)[:, 1] > plain + 0.05
    assert np.flatnonzero(~brightened[2:-2])[[0, -1]] + 2 == pytest.approx((20, 179), abs=1)


def test_cel_keeps_its_colour_only_where_it_is_lit_when_the_power_is_cut(scene):
    stage(scene, (20, 2), ortho=2)
    styled(scene, ball(), "cel", base_colour="#e04020", fade=1)
    key_light(scene, 80)
    powered = middle_row(scene)
    scene["rp_power"] = 0.0
    scene.update_tag()
    cut = middle_row(scene)
    assert cut[17] == pytest.approx(powered[17], abs=0.005)
    assert np.ptp(cut[4]) < 0.005 < np.ptp(powered[4]) / 10


def test_cel_follows_the_scenes_own_lamp_or_else_baked_light(scene):
    stage(scene, (20, 2), ortho=2)
    bpy.ops.object.light_add(type="SUN", rotation=(0, 1.4, 0))
    bpy.context.object.data.energy = 3
    node = styled(scene, ball(), "cel")
    shade, lit = middle_row(scene)[[4, 17], 1]
    assert lit > 3 * shade
    write_inputs(node, {"use_baked": 1, "baked_light": "#ffffff"})
    assert middle_row(scene)[4, 1] == pytest.approx(lit, abs=0.05)
    write_inputs(node, {"baked_light": "#000000", "baked_occlusion": 0.5})
    assert middle_row(scene)[17, 1] == pytest.approx(shade / 2, abs=0.01)


def painted_ball(scene, **values):
    stage(scene, (64, 64), ortho=1.3)
    scene.cycles.filter_width, scene.cycles.samples, scene.cycles.max_bounces = 0.01, 1, 0
    bpy.ops.object.light_add(type="SUN")
    bpy.context.object.data.energy, bpy.context.object.data.angle = 2.5, 0
    sphere = ball()
    styled(scene, sphere, "paint", base_colour="#60a0c0", specular=0, **values)
    return sphere


STILL = {"sun_warmth": 0, "sun_saturation": 0, "sun_value": 0}


def differing(one, other):
    return (np.abs(one.astype(int) - other).max(axis=-1) > 2).mean()


def test_paint_is_flat_patches_that_move_turn_and_grow_with_the_object(scene):
    sphere = painted_ball(scene, **STILL)
    first = render(scene)
    assert len(np.unique(first.reshape(-1, 4), axis=0)) > 6
    assert (first[1:] == first[:-1]).all(axis=-1).mean() > 0.6
    sphere.location.x = scene.camera.location.x = 7
    sphere.rotation_euler.z, sphere.scale, scene.camera.data.ortho_scale = (
        math.pi / 2,
        (2, 2, 2),
        2.6,
    )
    assert differing(render(scene), first) > 0.5
    assert differing(np.rot90(render(scene)), first) < 0.01


def test_paint_lays_long_strokes_on_the_ground_and_leaves_it_level(scene):
    sphere = painted_ball(scene, **STILL)
    ground, scene.camera.data.ortho_scale = floor(), 3
    bpy.data.objects.remove(sphere)
    ground.scale = (10, 10, 10)
    node = styled(scene, ground, "paint", specular=0, **STILL)
    picture = render(scene)[..., 1]
    steps = ((0, 3), (1, 3), (2, 2), (3, 1), (3, 0), (3, -1), (2, -2), (1, -3))
    changes = [(np.roll(picture, step, (0, 1)) != picture)[4:-4, 4:-4].mean() for step in steps]
    assert 0.1 < min(changes) < max(changes) / 1.5
    write_inputs(node, {f"patch_{part}": 0 for part in ("hue", "saturation", "value")})
    assert np.ptp(render(scene)[..., 1]) <= 1


def test_paint_patches_follow_skinning(scene):
    sphere = painted_ball(scene, **STILL)
    bpy.ops.object.armature_add(location=CENTRE)
    rig = bpy.context.object
    sphere.vertex_groups.new(name="Bone").add(range(len(sphere.data.vertices)), 1, "REPLACE")
    sphere.modifiers.new("Skin", "ARMATURE").object = rig
    # Glowing in the dark shows the patches' colours alone.
    scene.objects["Sun"].hide_render = True
    node = styled(scene, sphere, "paint", specular=0, patch_value=0.6, **STILL)
    builder = TreeBuilder(node.node_tree)
    _plain, surface = [each for each in builder.tree.nodes if each.type == "BSDF_PRINCIPLED"]
    builder.feed(
        surface.inputs["Emission Color"], surface.inputs["Base Color"].links[0].from_socket
    )
    first = render(scene)
    rig.pose.bones[0].rotation_mode = "XYZ"
    rig.pose.bones[0].rotation_euler.y = math.pi / 2
    assert differing(render(scene), first) > 0.5
    assert differing(np.rot90(render(scene)), first) < 0.01
    revert_material([sphere])
    assert "rp_rest_normal" not in sphere.data.attributes


def test_paint_is_warm_towards_the_sun_and_differs_between_objects(scene):
    sphere = painted_ball(scene, patch_hue=0, patch_saturation=0, object_hue=0.3, warp=0)
    picture = render(scene)
    sphere.name = "Another"
    assert differing(render(scene), picture) > 0.9
    styled(scene, sphere, "paint", base_colour="#c0c0c0")
    picture = render(scene).astype(float)
    warmth = picture[..., 0] / picture[..., 2]
    # The afternoon sun stands towards -X and -Y.
    assert warmth[:12, :12].mean() > 1.08 > 1.02 > warmth[-12:, -12:].mean()


def test_the_shared_groups_band_warp_and_shift(scene):
    stage(scene, (120, 2), ortho=10)
    scene.render.dither_intensity, scene.cycles.filter_width = 0, 0.01
    material = bpy.data.materials.new("Test")
    floor().data.materials.append(material)
    builder = TreeBuilder(material.node_tree)
    place = builder.add("ShaderNodeTexCoord").outputs["Generated"]
    across = builder.add("ShaderNodeSeparateXYZ", {0: place}).outputs[0]

    def shown(key, wires):
        node = builder.add("ShaderNodeGroup", node_tree=node_group(key))
        for name, wire in wires.items():
            builder.feed(node.inputs[name], wire)
        builder.feed(builder.tree.nodes["Material Output"].inputs[0], node.outputs[0])
        return middle_row(scene)

    assert shown("bands", {"Value": across})[:, 0] == pytest.approx(
        np.arange(120) // 30 / 3, abs=0.01
    )
    push = shown("warp", {"Value": 0.5, "Position": place, "Scale": 20})[:, 0] - 0.5
    assert 0.1 < np.abs(push).max() < 0.3
    assert shown("shift_colour", {"Colour": (0.2, 0.4, 0.6)})[0] == pytest.approx(
        (0.2, 0.4, 0.6), abs=0.01
    )
    turned = shown("shift_colour", {"Colour": (1, 0, 0), "Hue": 1 / 3, "Value": -0.5})
    assert turned[0] == pytest.approx((0, 0.5, 0), abs=0.01)
