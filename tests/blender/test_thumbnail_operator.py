"""The sidebar's button, which renders in a second Blender."""

import time

import bpy
import numpy as np
import pytest

from rushing_place.blender.images import image_pixels
from rushing_place.scene.thumbnails.batch import Batch, models_in
from rushing_place.scene.thumbnails.gathering import by_collection, by_object
from rushing_place.scene.thumbnails.style import Style
from rushing_place.scene.thumbnails.worker import working_on


@pytest.fixture
def settings(scene, tmp_path):
    chosen = scene.rushing_place_thumbnails
    chosen.width = chosen.height = 32
    chosen.samples, chosen.output = 2, str(tmp_path / "icons")
    return chosen


def add(collection, name, parent=None, shaped=True):
    made = bpy.data.objects.new(name, bpy.data.meshes["Cube"].copy() if shaped else None)
    made.parent = parent
    collection.objects.link(made)
    return made


def add_collection(parent, name):
    parent.children.link(made := bpy.data.collections.new(name))
    return made


def names(groups):
    return {name: sorted(each.name for each in objects) for name, objects in groups}


def test_selected_objects_get_icons_as_they_are_now_and_the_file_is_untouched(
    scene, settings, tmp_path
):
    library = str(tmp_path / "library.blend")
    bpy.data.libraries.write(library, {bpy.data.objects.new("Linked", bpy.data.meshes["Cube"])})
    bpy.data.objects.remove(bpy.data.objects["Linked"])
    with bpy.data.libraries.load(library, link=True) as (_, wanted):
        wanted.objects = ["Linked"]
    scene.collection.objects.link(wanted.objects[0])
    for name in ("../escape", "cube", "NUL"):
        add(scene.collection, name)
    add(scene.collection, "Hidden").hide_render = True
    tree = bpy.data.materials["Material"].node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.new("Unsaved Paint", 4, 4)
    texture.image.pixels.foreach_set([0, 1, 0, 1] * 16)
    tree.links.new(texture.outputs[0], tree.nodes["Principled BSDF"].inputs[0])
    cube = scene.objects["Cube"]
    cube.keyframe_insert("location")
    bpy.ops.object.select_all(action="SELECT")
    cube.location.x = 5

    def state():
        blocks = {(each.name_full, each.users, each.use_fake_user) for each in bpy.data.all_ids}
        posed = cube.location.x, texture.image.is_dirty, texture.image.filepath
        return blocks, posed, bpy.context.selected_objects, bpy.data.filepath

    before = state()
    with pytest.raises(RuntimeError, match=r"Hidden: it has no surface.*\n.*5 of 6 icons"):
        bpy.ops.rushing_place.render_thumbnails()
    assert state() == before
    written = {path.name for path in (tmp_path / "icons").iterdir()}
    assert written == {"Cube.png", "cube-2.png", "_escape.png", "NUL_.png", "Linked.png"}
    red, green, _, alpha = image_pixels(tmp_path / "icons/Cube.png")[14, 14]
    assert green > red * 2 and alpha == 1


def test_a_collection_takes_the_scenes_look_and_a_colour(scene, settings, tmp_path):
    bpy.ops.rushing_place.apply_look(preset="halftone")
    settings.source, settings.look, settings.fit = "COLLECTIONS", "SCENE", False
    settings.background, settings.colour = "COLOUR", (1, 0, 0)
    assert bpy.ops.rushing_place.render_thumbnails() == {"FINISHED"}
    found = np.unique(image_pixels(tmp_path / "icons/Collection.png").reshape(-1, 4), axis=0)
    assert found.tolist() == [[0, 0, 0, 1], [1, 0, 0, 1], [1, 1, 1, 1]]


def test_children_and_skins_belong_to_their_object(scene):
    car = add(scene.collection, "Car", shaped=False)
    wheel = add(scene.collection, "Wheel", car)
    cutters = add_collection(scene.collection, "Cutters")
    cutters.hide_render = True
    add(cutters, "Cutter", car)
    bpy.ops.object.armature_add()
    rig = bpy.context.object
    add(scene.collection, "Skin").modifiers.new("Skin", "ARMATURE").object = rig
    selected = [car, wheel, rig, add(scene.collection, "Target", shaped=False), scene.camera]
    found = names(by_object(selected, bpy.context.view_layer))
    assert found == {"Armature": ["Armature", "Skin"], "Car": ["Car", "Wheel"]}


def test_collections_are_split_or_whole(scene):
    props = add_collection(scene.collection, "Props")
    add(add_collection(add_collection(props, "Chest"), "Lid"), "Hinge")
    add(add_collection(props, "Lamp"), "Shade")
    add_collection(props, "Unused")
    top = bpy.context.view_layer.layer_collection.children["Props"]
    top.children["Chest"].exclude = True
    assert names(by_collection(top, True)) == {"Chest": ["Hinge"], "Lamp": ["Shade"]}
    assert names(by_collection(top, False)) == {"Props": ["Shade"]}


def test_the_button_says_why_it_is_disabled(scene):
    with pytest.raises(RuntimeError, match="Save the file first"):
        bpy.ops.rushing_place.render_thumbnails()
    bpy.ops.object.select_all(action="DESELECT")
    with pytest.raises(RuntimeError, match="Select the objects"):
        bpy.ops.rushing_place.render_thumbnails()


def test_a_blender_that_dies_costs_one_icon(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    batch = Batch(models_in([tmp_path]), tmp_path / "icons", Style(512, 512, samples=65_536))
    steps = working_on(batch, tmp_path)
    for _ in steps:
        if batch.current and batch.style.samples > 1:
            batch.style = Style(16, 16, samples=1)
            steps.gi_yieldfrom.gi_frame.f_locals["steps"].gi_frame.f_locals["process"].kill()
        time.sleep(0.02)
    assert [path.name for path in batch.written] == ["b.png"]
    assert "a.obj: Blender stopped early" in batch.failures[0]


def test_a_rigid_body_is_shown_where_it_has_fallen(scene, settings, tmp_path):
    """The cube has fallen far below its fellow, so their icon is a thin strip."""
    bpy.ops.rigidbody.object_add()
    add(bpy.data.collections["Collection"], "Fellow")
    scene.rigidbody_world.point_cache.frame_end = 48
    bpy.ops.ptcache.bake_all(bake=True)
    scene.frame_set(48)
    (tmp_path / "models").mkdir()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "models/saved.blend"), copy=True)
    settings.folder = str(tmp_path / "models")
    for settings.source, name in [("COLLECTIONS", "Collection"), ("FOLDER", "saved")]:
        bpy.ops.rushing_place.render_thumbnails()
        solid = image_pixels(tmp_path / f"icons/{name}.png")[..., 3] > 0.5
        assert 0 < solid.any(axis=0).sum() < 8
