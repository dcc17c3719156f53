"""In Cycles, the shadows on cel have the shapes that Blender's own have on a matt floor."""

import math
from itertools import product

import bpy
import numpy as np
import pytest
from casters import ALPHAS, key, node
from mathutils import Matrix, Vector
from shadow_stage import (
    CELL,
    by_card,
    card,
    linked,
    reopened_with_no_extension,
    shadows,
    shares,
    wrong_cards,
)

from rushing_place.blender.images import image_pixels
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.scene.film.check import find_notes
from rushing_place.scene.materials.assigning import assign_material
from rushing_place.scene.sight.marking import keep_marks
from rushing_place.scene.sight.openings import MOST_TEXTURES
from scripts.testbed.doll import cut_out, plain
from scripts.testbed.rendering import linear, render


def every_alpha():
    cards = [card(index) for index in range(len(ALPHAS))]
    for obj, apply in zip(cards, ALPHAS.values(), strict=True):
        apply(obj)
    return cards


@pytest.mark.parametrize("kind", ["local", "linked"])
def test_any_alpha_on_any_frame_with_no_extension(scene, ground, tmp_path, kind):
    cards = every_alpha()
    bent = cards[0 if kind == "local" else 1]
    bent.shape_key_add()
    bend = bent.shape_key_add()
    bend.data[0].co.x, bend.value = 0, 1
    cards[4].data.transform(Matrix.Scale(0.01, 4))
    cards[4].scale = (100, 100, 100)
    if kind == "linked":
        for obj in linked(cards, "objects", tmp_path / "cards.blend"):
            scene.collection.objects.link(obj)
    true = shadows(scene, (1, 2))
    assert (true.sum(axis=2).min(axis=0) < 240).all() and true.any((0, 2)).all()
    assign_material(scene, [ground], "cel")
    assert not find_notes(scene) and not keep_marks()
    scene = reopened_with_no_extension(tmp_path / "shot.blend")
    assert wrong_cards(shadows(scene, (1, 2)), true) == []


def test_a_fade_of_cel_is_the_same_in_a_sequence(scene, ground, tmp_path):
    cards = [card(index) for index in range(2)]
    for obj, name in zip(cards, ("keyed", "driven"), strict=True):
        ALPHAS[name](obj)
    assign_material(scene, cards, "cel")
    true = shadows(scene, (2, 1))
    assert (true[0, :2].sum(axis=1) > true[1, :2].sum(axis=1) + 50).all()
    assign_material(scene, [ground], "cel")
    scene.frame_end, scene.render.filepath = 2, str(tmp_path / "#")
    scene.render.use_persistent_data = True
    bpy.ops.render.render(animation=True)
    found = [by_card(image_pixels(tmp_path / f"{frame}.png") * 255) for frame in (2, 1)]
    assert wrong_cards(np.array(found), true) == []


@pytest.mark.parametrize("kind", ["even", "keyed", "linked"])
def test_a_shadow_fades_with_its_caster(scene, ground, tmp_path, kind):
    cards = [card(index, plain("Veil", (0, 1, 0), index / 4)) for index in range(5)]
    for obj in cards if kind != "even" else ():
        alpha = obj.active_material.node_tree.nodes["Principled BSDF"].inputs["Alpha"]
        alpha.keyframe_insert("default_value")
    for obj in linked(cards, "objects", tmp_path / "cards.blend") if kind == "linked" else ():
        scene.collection.objects.link(obj)
    assign_material(scene, [ground], "cel-body")
    tones = linear(render(scene)[CELL // 2 :: CELL, CELL // 2 :: CELL, 1].ravel()[:5] / 255)
    assert tones[0] > tones[4] + 0.2
    assert tones == pytest.approx(np.linspace(tones[0], tones[4], 5), abs=0.03)


def test_alpha_that_stays_on_one_side_of_a_half(scene, ground):
    card(14)
    for index, low in enumerate((0.2, 0.7, 0.4)):
        builder = TreeBuilder(card(index).active_material.node_tree)
        level = node(builder, "TexNoise") if index < 2 else builder.math("ADD", 0, 0)
        wires = {0: level, 1: 0.02, 2: low}
        alpha = node(builder, "Math", 0, wires, operation="MULTIPLY_ADD")
        builder.feed(builder.tree.nodes["Principled BSDF"].inputs["Alpha"], alpha)
    assign_material(scene, [ground], "cel-body")
    assert shares(scene, 3) == pytest.approx([0.21, 0.71, 0.4], abs=0.04)


def test_a_box_projection_from_each_side(scene, ground):
    material = cut_out("Leaf", (0, 1, 0))
    texture = material.node_tree.nodes["Image Texture"]
    pixels = np.ones((64, 64, 4))
    pixels[8:28, 4:20, 3] = 0
    texture.image.pixels, texture.projection = pixels.ravel(), "BOX"
    texture.image.pack()
    builder = TreeBuilder(material.node_tree)
    place = node(builder, "TexCoord", "Object")
    builder.feed(
        texture.inputs[0], builder.vector_math("MULTIPLY_ADD", place, [0.5] * 3, [0.5] * 3)
    )
    for index, (axis, quarters) in enumerate(product("XY", range(4))):
        obj, turn = card(index, material), Matrix.Rotation(quarters * math.pi / 2 + 0.2, 4, axis)
        obj.data.transform(turn)
        obj.rotation_euler = turn.inverted().to_euler()
    true = shadows(scene)
    assign_material(scene, [ground], "cel")
    assert (abs(true.sum(axis=2)[0, :8] - 236) < 12).all()
    assert wrong_cards(shadows(scene), true) == [] and not find_notes(scene)


def test_behind_many_panes(scene, ground):
    card(14)
    for index, (panes, has_roof) in enumerate([(6, True), (9, True), (6, False), (0, False)]):
        for layer in range(panes + has_roof):
            obj = card(index, plain("Pane", (0, 1, 0), 0.1 if layer < panes else 1))
            obj.location += Vector((0.1, 0, 0.1)) * layer
    for layer in range(7):
        obj = card(3)
        obj.visible_shadow, obj.location.z = False, 2 + layer / 20
    assign_material(scene, [ground], "cel-body")
    assert shares(scene, 4) == pytest.approx([1, 1, 1 - 0.9**6, 0], abs=0.04)


def test_an_appended_copy_does_not_lead_the_first(scene, ground, tmp_path):
    card(14)
    first = card(0)
    ALPHAS["keyed"](first)
    assign_material(scene, [ground], "cel-body")
    bpy.data.libraries.write(str(tmp_path / "asset.blend"), {first})
    with bpy.data.libraries.load(str(tmp_path / "asset.blend")) as (_, wanted):
        wanted.objects = [first.name]
    (second,) = wanted.objects
    scene.collection.objects.link(second)
    second.location.x += 3
    alpha = second.active_material.node_tree.nodes["Principled BSDF"].inputs["Alpha"]
    key(alpha, "default_value", 1, 0)
    scene.frame_set(2)
    assert shares(scene, 2) == pytest.approx([1, 0], abs=0.04) and not keep_marks()
    assert sum(each.name.startswith(".RP Surface Marks") for each in bpy.data.node_groups) == 2


def test_any_number_of_textures(scene, ground, tmp_path):
    for index in range(16):
        obj = card(index, cut_out("Leaf", (0, 1, 0)))
        texture = obj.active_material.node_tree.nodes["Image Texture"]
        texture.extension = ("REPEAT", "EXTEND", "CLIP")[index % 3]
        texture.interpolation = "Closest" if index % 2 else "Linear"
        pixels = np.reshape(texture.image.pixels[:], (64, 64, 4))
        pixels[: index * 2, :20, 3] = 1
        texture.image.pixels = pixels.ravel()
        texture.image.pack()
        for corner in obj.data.uv_layers[0].uv:
            corner.vector *= 1.5
    true = shadows(scene)
    assign_material(scene, [ground], "toon")
    nodes = bpy.data.node_groups["RP Shadow Openings"].nodes
    assert sum(each.type == "TEX_IMAGE" for each in nodes) == MOST_TEXTURES + 1
    assert not keep_marks()
    texture.image.pixels = pixels[::-1, ::-1].ravel()
    texture.image.pack()
    assert keep_marks()
    found = shadows(reopened_with_no_extension(tmp_path / "shot.blend"))
    assert wrong_cards(found, true) == [15]


def test_the_check_names_what_no_ray_can_learn(scene, ground, tmp_path):
    other = card(1)
    assign_material(scene, [other], "cel")
    scene.collection.objects.link(*linked([other], "objects", tmp_path / "styled.blend"))
    builder = TreeBuilder(card(0, plain("Net", (0, 1, 0))).active_material.node_tree)
    builder.feed(builder.tree.nodes["Principled BSDF"].inputs["Alpha"], node(builder, "Wireframe"))
    card(2, cut_out("Leaf", (0, 1, 0)))
    unread, on_linked = (each.text for each in find_notes(scene))
    assert "'Net'" in unread and "Wireframe" in unread and "is linked" in on_linked
    scene.render.engine = "BLENDER_EEVEE"
    assert not find_notes(scene)
