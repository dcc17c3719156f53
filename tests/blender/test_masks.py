import bpy
import numpy as np
import pytest
from pass_stage import fog, rendered
from pictures import colours, only
from stages import ENGINES, glowing, stage

from rushing_place.effects.look import Look, Step
from rushing_place.scene.compositing import stack
from rushing_place.scene.compositing.host_tree import look_tree
from rushing_place.scene.compositing.mattes import chosen
from rushing_place.scene.compositing.misreadings import misreadings
from rushing_place.scene.limiting import give_own_values, limit_effect
from rushing_place.scene.look import apply_look, remove_look
from rushing_place.scene.subject import set_subject
from scripts.testbed.rendering import render

BLACK_AND_WHITE = {(0, 0, 0), (255, 255, 255)}
ON_HERO, OFF_HERO = np.s_[24:40, 40:56], np.s_[:, :20]


def hero_before_wall(scene, engine="CYCLES", light=0.2):
    stage(scene, (96, 64), engine, ortho=6)
    bpy.ops.mesh.primitive_plane_add(size=20, location=(0, 0, -20))
    glowing(0.2)
    bpy.ops.mesh.primitive_circle_add(radius=1.2, fill_type="NGON", location=(0, 0, -5))
    return glowing(light)


def is_printed(picture):
    return colours(picture) == BLACK_AND_WHITE


def is_untouched(picture):
    return len(colours(picture)) == 1 and 0 < picture[0, 0, 0] < 255


@pytest.mark.parametrize("engine", ENGINES)
def test_an_effect_is_limited_to_objects_or_leaves_them_out(scene, engine):
    hero = hero_before_wall(scene, engine)
    apply_look(scene, only("halftone", density=16))
    limit_effect(scene, 1, [hero])
    inside = render(scene)
    limit_effect(scene, 1, [hero], invert=True)
    outside = render(scene)
    assert is_printed(inside[ON_HERO]) and is_untouched(inside[OFF_HERO])
    assert is_untouched(outside[ON_HERO]) and is_printed(outside[OFF_HERO])
    # Every pixel belongs to exactly one side.
    assert ((inside[..., 0] % 255 == 0) != (outside[..., 0] % 255 == 0)).all()


def test_fog_does_not_weaken_a_mask_or_the_subject(scene):
    hero = hero_before_wall(scene)
    scene.cycles.samples = 8
    fog(scene.world.node_tree, "World Output", 0.15)
    apply_look(scene, only("halftone", density=16))
    for _ in ("first", "refreshed"):
        limit_effect(scene, 1, [hero])
    picture = render(scene)
    assert is_printed(picture[ON_HERO]) and not is_printed(picture[OFF_HERO])
    assert [each.type for each in look_tree(scene).nodes].count("CRYPTOMATTE_V2") == 1
    set_subject(scene, [hero])
    [subject] = rendered(scene, "subject")
    assert subject[ON_HERO].min() > 0.999 and not subject[OFF_HERO].any()


def test_a_hatched_lead_in_a_halftone_crowd_is_two_colours_from_the_plain_tones(scene):
    hero = hero_before_wall(scene)
    hatching = Step.of("hatching", density=12)
    apply_look(scene, Look.of(hatching))
    hatched = render(scene)
    apply_look(scene, Look.of(Step.of("halftone", density=16), hatching))
    limit_effect(scene, 2, [hero])
    both = render(scene)
    assert is_printed(both)
    assert np.array_equal(both[ON_HERO], hatched[ON_HERO])
    assert not np.array_equal(both[OFF_HERO], hatched[OFF_HERO])


def test_objects_can_have_values_of_their_own(scene):
    hero = hero_before_wall(scene)
    apply_look(scene, only("halftone", density=16))
    give_own_values(scene, 1, [hero]).inputs["Ink"].default_value = (1, 0, 0, 1)
    found = render(scene)
    assert colours(found[ON_HERO]) == {(255, 0, 0), (255, 255, 255)}
    assert is_printed(found[OFF_HERO])


def test_a_sharp_hero_leaves_no_halo_in_the_paint_around_it(scene):
    hero = hero_before_wall(scene, light=1)
    plain = render(scene)[..., 0].astype(int)
    sizes = {"radius_along": 64, "radius_across": 64, "stroke_scale": 100, "relief": 0}
    apply_look(scene, only("painterly", **sizes))
    assert np.abs(render(scene)[..., 0] - plain).max() > 50
    limit_effect(scene, 1, [hero], invert=True)
    found = render(scene)[..., 0]
    whole = (plain > 252) | (plain < plain[0, 0] + 3)
    assert np.abs(found - plain)[whole].max() <= 4


@pytest.mark.parametrize("name", ["Lead", "a, b", " <odd> ", "主役,1"])
def test_a_mask_follows_a_new_name(scene, name):
    hero = hero_before_wall(scene)
    apply_look(scene, only("halftone", density=16))
    limit_effect(scene, 1, [hero])
    render(scene)
    hero.name = name
    bpy.context.view_layer.update()
    found = render(scene)
    assert is_printed(found[ON_HERO]) and is_untouched(found[OFF_HERO])


def test_a_collection_counts_its_many_members_and_their_children(scene):
    hero = hero_before_wall(scene)
    hero.name = "zz last"
    crowd = bpy.data.collections.new("Crowd")
    for index in range(80):
        hero.parent = bpy.data.objects.new(f"Extra {index}", bpy.data.meshes.new("Empty"))
        crowd.objects.link(hero.parent)
    scene.collection.children.link(crowd)
    apply_look(scene, only("halftone", density=16))
    limit_effect(scene, 1, [crowd])
    found = render(scene)
    assert is_printed(found[ON_HERO]) and is_untouched(found[OFF_HERO])


def test_strength_falls_off_with_depth_and_marks_keep_their_colours(scene):
    hero_before_wall(scene)
    falloff = {"falloff": True, "near_depth": 5, "far_depth": 25}
    red = Step.of("halftone", ink="#ff0000", paper="#ff0000", **falloff)
    apply_look(scene, Look.of(red))
    is_red = render(scene)[..., 1] == 0
    assert (is_red[ON_HERO].mean(), is_red[OFF_HERO].mean()) == pytest.approx((1, 0.25), abs=0.02)
    apply_look(scene, only("two_tone", ink="#000000", paper="#000000", **falloff))
    assert render(scene)[0, 0, 0] == pytest.approx(124 * 0.75, abs=1)


def test_only_what_is_used_is_rendered_and_all_is_given_back(scene):
    hero, layer = hero_before_wall(scene), scene.view_layers[0]
    apply_look(scene, only("halftone"))
    assert not (layer.use_pass_z or layer.use_pass_cryptomatte_object)
    stack.effect_nodes(scene)[1].inputs["Depth Falloff"].keyframe_insert("default_value")
    limit_effect(scene, 1, [hero])
    assert layer.use_pass_z and layer.use_pass_cryptomatte_object
    remove_look(scene)
    assert not (layer.use_pass_z or layer.use_pass_cryptomatte_object)


def test_the_operators_choose_from_the_selection(scene):
    hero, ops = hero_before_wall(scene), bpy.ops.rushing_place
    apply_look(scene, only("halftone", density=16))
    ops.choose_objects(index=1)
    assert is_untouched(render(scene)[OFF_HERO])
    bpy.context.view_layer.active_layer_collection = scene.view_layers[0].layer_collection
    with pytest.raises(RuntimeError, match="Click a collection"):
        ops.choose_objects(index=1, source="COLLECTION")
    ops.drop_object(index=1, entry=0)
    assert is_printed(render(scene))
    ops.give_own_values(index=1)
    assert [chosen(node) for node in stack.effect_nodes(scene)] == [[], [hero], [hero]]


def test_haze_leaves_the_sky_in_a_lattice_out_of_its_matte(scene):
    stage(scene, (96, 64), ortho=6)
    scene.cycles.samples = 16
    bpy.ops.mesh.primitive_grid_add(
        x_subdivisions=30, y_subdivisions=30, size=8, location=(0, 0, -5)
    )
    bpy.context.object.modifiers.new("Bars", "WIREFRAME").thickness = 0.16
    apply_look(scene, only("halftone"))
    set_subject(scene, [bpy.context.object])
    [clear] = rendered(scene, "subject")
    bpy.ops.rushing_place.add_time_of_day()
    [hazy] = rendered(scene, "subject")
    assert clear.mean() < 0.9 and hazy.mean() == pytest.approx(clear.mean(), abs=0.03)


def test_an_effect_whose_chosen_objects_have_gone_is_named(scene):
    apply_look(scene, only("halftone", masked=True))
    [found] = misreadings(scene)
    assert "Halftone has no Chosen Objects" in found.text
    apply_look(scene, only("halftone", masked=True, invert_mask=True))
    assert misreadings(scene) == []


def test_grease_pencil_in_a_mask_is_named(scene):
    bpy.ops.object.grease_pencil_add()
    apply_look(scene, only("halftone"))
    limit_effect(scene, 1, [bpy.context.object])
    assert [each.subject for each in misreadings(scene)] == [bpy.context.object.name]
