"""In Cycles, the shadows on cel have the shapes that Blender's own have on a matt floor."""

import math

import bpy
import numpy as np
import pytest
from casters import ALPHAS, key, node
from lit_stages import floor
from mathutils import Matrix

import rushing_place
from rushing_place.blender.images import image_pixels
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.scene.film.check import find_notes
from rushing_place.scene.materials.assigning import assign_material, revert_material
from rushing_place.scene.sight.marking import keep_marks
from rushing_place.scene.sight.openings import MOST_TEXTURES
from scripts.testbed.doll import cut_out, plain, shape
from scripts.testbed.rendering import linear, render

CELL = 24
"""Pixels for each of the sixteen cards' shadows, which are 2 m wide and 3 m apart."""


def set_stage(scene, cell=CELL):
    """The cards are behind the camera."""
    ground = floor(scene, (cell * 4, cell * 4), width=12)
    scene.cycles.samples, scene.cycles.max_bounces, scene.world = 1, 0, None
    bpy.ops.object.light_add(type="SUN", rotation=(0, math.pi / 4, 0))
    bpy.context.object.data.energy, bpy.context.object.data.angle = 4, 0
    return ground


@pytest.fixture
def ground(scene):
    return set_stage(scene)


def card(index, material=None):
    place = (index % 4 * 3 - 2.5, index // 4 * 3 - 4.5, 2)
    return shape("plane", material or plain("Card", (0, 1, 0)), size=2, location=place)


def every_alpha():
    cards = [card(index) for index in range(len(ALPHAS))]
    for obj, apply in zip(cards, ALPHAS.values(), strict=True):
        apply(obj)
    return cards


def by_card(picture):
    return (picture[..., 1] < 170).reshape(4, CELL, 4, CELL).swapaxes(1, 2).reshape(16, -1)


def shadows(scene, frames=(1,)):
    """For each frame and card."""
    found = []
    for frame in frames:
        scene.frame_set(frame)
        found.append(by_card(render(scene)))
    return np.array(found)


def wrong_cards(found, true):
    return np.flatnonzero((found != true).sum(axis=2).max(axis=0) > 3).tolist()


def linked(blocks, kind, path):
    """They are moved to a library, and linked from there."""
    names = [each.name for each in blocks]
    bpy.data.libraries.write(str(path), set(blocks))
    bpy.data.batch_remove([*blocks, *(obj for b in blocks for obj in getattr(b, "objects", ()))])
    with bpy.data.libraries.load(str(path), link=True) as (_, wanted):
        setattr(wanted, kind, names)
    return getattr(wanted, kind)


def reopened_with_no_extension(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    bpy.ops.preferences.addon_disable(module=rushing_place.__name__)
    bpy.ops.wm.open_mainfile(filepath=str(path), use_scripts=False)
    return bpy.context.scene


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
    assert wrong_cards(shadows(reopened_with_no_extension(tmp_path / "shot.blend")), true) == []


def test_linked_objects_that_are_hidden_instanced_or_scattered(scene, ground, tmp_path):
    leaf, props = cut_out("Leaf", (0, 1, 0)), bpy.data.collections.new("Props")
    cards = [card(index, None if index == 0 else leaf) for index in range(6)]
    cards[0].visible_shadow = False
    key(cards[1], "hide_render", False, True)
    bpy.ops.object.light_add(type="POINT", location=(0, 0, 0.2))
    for obj in (cards.pop(), bpy.context.object):
        obj.users_collection[0].objects.unlink(obj)
        props.objects.link(obj)
    props.instance_offset.x = 1
    bpy.ops.object.collection_instance_add(collection="Props", location=(1, 0, 0))
    *placed, grain, instance = linked([*cards, bpy.context.object], "objects", tmp_path / "a.blend")
    for obj in (*placed[:3], instance):
        scene.collection.objects.link(obj)
    hidden = bpy.data.collections.new("Hidden")
    hidden.objects.link(placed[3])
    scene.collection.children.link(hidden)
    scene.view_layers[0].layer_collection.children["Hidden"].exclude = True
    card(4)
    bpy.ops.node.new_geometry_nodes_modifier()
    builder = TreeBuilder(bpy.context.object.modifiers[0].node_group)
    info = builder.add("GeometryNodeObjectInfo", {0: grain, 1: True})
    builder.feed(builder.tree.nodes["Group Output"].inputs[0], info.outputs["Geometry"])
    true, names = shadows(scene, (1, 2)), set(bpy.data.objects.keys())
    assert np.flatnonzero(true[1].any(axis=1)).tolist() == [2, 4, 5]
    assign_material(scene, [ground], "cel")
    assert wrong_cards(shadows(scene, (1, 2)), true) == [] and not keep_marks()
    revert_material([ground])
    assert set(bpy.data.objects.keys()) == names
    assert not [each for each in bpy.data.all_ids if each.name.startswith(".RP")]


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
