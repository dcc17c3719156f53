"""Features that meet on one object or in one scene, and leave in any order."""

from itertools import permutations

import bpy
import pytest

from rushing_place.scene.canvas.box import add_canvas
from rushing_place.scene.canvas.paintable import is_paintable, make_paintable, revert_paintable
from rushing_place.scene.canvas.replacing import slot_shows
from rushing_place.scene.elements.air import add_light_shaft, add_soft_particles, remove_cards
from rushing_place.scene.elements.fire import add_fire
from rushing_place.scene.elements.water import add_water
from rushing_place.scene.library import key_of, node_group
from rushing_place.scene.lighting.day import add_time_of_day
from rushing_place.scene.lighting.rig import add_light_rig
from rushing_place.scene.materials.assigning import assign_material, revert_material
from rushing_place.scene.outlines.hull import add_outline, remove_outline
from rushing_place.scene.people.materials import plain_material
from rushing_place.scene.surfaces.records import is_mixed
from rushing_place.scene.surfaces.shading import material_keys


@pytest.fixture
def cube(scene):
    return scene.objects["Cube"]


@pytest.fixture
def features(scene, cube):
    """How to add each, and how to take it away."""
    canvas = add_canvas(scene, resolution=8)
    return {
        "style": (lambda: assign_material(scene, [cube], "toon"), lambda: revert_material([cube])),
        "paint": (
            lambda: make_paintable(scene, canvas, [cube], "HIDE"),
            lambda: revert_paintable([cube]),
        ),
        "line": (lambda: add_outline(scene, [cube]), lambda: remove_outline(scene, [cube])),
        "air": (lambda: add_light_shaft(scene), lambda: remove_cards(scene, scene.objects)),
    }


def every_order(*names):
    return [(coming, going) for coming in permutations(names) for going in permutations(names)]


def test_cycles_keeps_its_bounces_until_the_last_feature_goes(scene, features):
    needs = {"paint": 1024, "line": 64, "air": 1024}
    for coming, going in every_order(*needs):
        for name in coming:
            features[name][0]()
        for count, name in enumerate(going, 1):
            features[name][1]()
            most = max([8, *(needs[left] for left in going[count:])])
            assert scene.cycles.transparent_max_bounces == most, (coming, going)
        assert scene.cycles.min_transparent_bounces == 0


def test_bounces_set_by_hand_meanwhile_stay(scene, features):
    features["air"][0]()
    scene.cycles.transparent_max_bounces = 200
    features["air"][1]()
    assert scene.cycles.transparent_max_bounces == 200


@pytest.mark.parametrize("is_outlined", [False, True])
def test_style_and_paint_come_and_go_in_any_order(cube, features, is_outlined):
    def shown():
        material = slot_shows(cube.material_slots[0])
        keys = {key_of(getattr(node, "node_tree", None)) for node in material.node_tree.nodes}
        return {
            name for name, has in (("style", "toon" in keys), ("paint", is_mixed(material))) if has
        }

    own = cube.active_material
    if is_outlined:
        features["line"][0]()
    orders = every_order("style", "paint")
    for coming, going in orders + [((*coming, coming[0]), going) for coming, going in orders]:
        for name in coming:
            features[name][0]()
        assert shown() == {"style", "paint"}, coming
        features[going[0]][1]()
        assert shown() == {going[1]}, (coming, going)
        features[going[1]][1]()
        assert (cube.active_material, cube.material_slots[0].link) == (own, "DATA"), (coming, going)


def test_choosing_everything_spares_the_elements_and_the_air(scene, cube):
    add_time_of_day(scene)
    water, fire, mist = add_water(scene), add_fire(scene), add_soft_particles(scene)
    assert assign_material(scene, scene.objects, "toon").changed == [cube]
    make_paintable(
        scene,
        add_canvas(scene, resolution=8),
        scene.objects,
        material=bpy.data.materials.new("Moss"),
    )
    assert set(filter(is_paintable, scene.objects)) == {cube, water}
    key = add_light_rig(scene, [cube, mist])[0]
    assert key.parent.location.length < 1e-5
    assign_material(scene, [fire], "toon")
    assert material_keys(fire) == {"toon"}


def test_a_customised_copy_of_a_group_does_not_pass_for_ours():
    ours = node_group("toon")
    theirs = ours.copy()
    theirs.name = "My Toon"
    theirs.nodes.new("ShaderNodeMath")
    assert node_group("toon") == ours


def test_one_character_s_copy_of_a_material_is_not_given_to_the_next():
    ours = plain_material("Clothes")
    ours.copy().name = "Blue Coat"
    assert plain_material("Clothes") == ours
