"""Shots and presets saved by each release render as they did, and Update keeps their values."""

from pathlib import Path

import bpy
import numpy as np
import pytest

from rushing_place.blender.images import image_pixels
from rushing_place.blender.inputs import group_of, read_inputs
from rushing_place.blender.names import RP_VERSION
from rushing_place.blender.versions import digest, is_edited
from rushing_place.effects.presets import load_look
from rushing_place.scene import library
from rushing_place.scene.compositing.stack import refresh_passes
from rushing_place.scene.look import apply_look, change_settings, read_look, remove_look
from rushing_place.scene.outlines.adaptive import adaptive_nodes
from rushing_place.scene.updating.groups import edited_groups, outdated_groups
from scripts.testbed.rendering import render, set_engine, set_size
from scripts.testbed.slide import local_mean

RELEASED = Path(__file__).with_name("released") / "0.1.0"
ops = bpy.ops.rushing_place


@pytest.fixture
def shot():
    bpy.ops.wm.open_mainfile(filepath=str(RELEASED / "shot.blend"))
    return bpy.context.scene


def assert_renders_as(scene, name, tmp_path, *, has_new_lines=False, folder=RELEASED):
    """Processors round differently, which moves a few samples across an edge.

    The inker puts a line on the nearest pixel, where 0.1.0 took the one left of it or below,
    and it does not blot foliage.
    """
    found, released = render(scene).astype(int), np.rint(image_pixels(folder / name) * 255)
    difference = np.abs(found - released).max(-1)
    if has_new_lines:
        assert (difference > 8).mean() < 0.02
        change_settings(scene, ["outline.enabled=off"])
        bare = render(scene)
        lines, old_lines = (np.abs(each - bare).max(-1) > 8 for each in (found, released))
        assert 0.6 < lines.sum() / old_lines.sum() < 1.2
        difference *= local_mean(lines, 3) < 0.01
    np.savez(tmp_path / name, found=found, difference=difference)
    assert (difference > 8).mean() < 0.005, f"the picture and its difference are in {tmp_path}"


def every_value(scene):
    """What each of our nodes and modifiers holds at both ends of the shot."""
    trees = {each.name: each.node_tree for each in (*bpy.data.materials, *bpy.data.worlds)}
    trees["compositor"] = scene.compositing_node_group
    holders = {
        (owner, node.name): node
        for owner, tree in trees.items()
        for node in tree.nodes
        if node.type == "GROUP"
    }
    holders |= {(obj.name, each.name): each for obj in scene.objects for each in obj.modifiers}
    found = {}
    for frame in (9, 1):
        scene.frame_set(frame)
        for place, holder in holders.items():
            if group_of(holder):
                found |= {(frame, place, n): value for n, value in read_inputs(holder).items()}
    return found


def test_the_shot_renders_as_it_did(shot, tmp_path):
    assert edited_groups() == []
    for frame in (1, 9):
        shot.frame_set(frame)
        assert_renders_as(shot, f"shot-{frame}.png", tmp_path)


def test_update_keeps_every_value_and_the_picture(shot, tmp_path):
    # Groups that no later release has changed are replaced too.
    for group in library.our_blocks():
        if isinstance(group, bpy.types.NodeTree):
            group.nodes.new("NodeReroute")
            group[RP_VERSION] = digest(group)
    before = every_value(shot)
    ops.update_groups(replace_edited=True)
    assert not outdated_groups() and len(before) > 300
    after = every_value(shot)
    assert {place: after.get(place) for place in before} == before
    levels, hatching, _ = (step.values for step in read_look(shot).steps)
    assert (levels["black"], levels["middle"], hatching["ink"]) == (0.05, 0.4, "#102050")
    shot.frame_set(9)
    assert_renders_as(shot, "shot-9.png", tmp_path, has_new_lines=True)


def test_all_of_it_comes_off_again(shot):
    remove_look(shot)
    bpy.ops.object.select_all(action="SELECT")
    ops.revert_material()
    ops.revert_paintable()
    ops.remove_outline()
    ops.remove_time_of_day()
    materials = [shot.objects[name].active_material.name for name in ("Ball", "Cube", "Snow")]
    assert materials == ["Ball", "Material", "Snow"]
    assert (shot.compositing_node_group, shot.world.name) == (None, "World")
    assert [(layer.use_pass_z, layer.aovs[:]) for layer in shot.view_layers] == [(False, [])]
    assert shot.cycles.transparent_max_bounces == 8
    shot.frame_set(9)
    assert (shot.view_settings.view_transform, shot.view_settings.exposure) == ("AgX", 0.5)


def test_the_presets_give_the_pictures_that_they_did(scene, tmp_path):
    set_size(scene, 160, 120)
    set_engine(scene, "CYCLES", 4)
    scene.camera.data.lens = 22
    ops.load_day(filepath=str(RELEASED / "day.toml"))
    ops.assign_material(preset=str(RELEASED / "material.toml"))
    ops.add_tree(preset=str(RELEASED / "tree.toml"))
    bpy.context.object.location, bpy.context.object.scale = (-2.5, -3, -1), (0.4, 0.4, 0.4)
    assert_renders_as(scene, "presets.png", tmp_path)
    ops.apply_look(preset=str(RELEASED / "look.toml"))
    assert_renders_as(scene, "presets-look.png", tmp_path, has_new_lines=True)


def test_update_reaches_the_adaptive_outlines_group(shot):
    [node] = adaptive_nodes(shot)
    node.inputs["Split"].default_value = 0.25
    assert not is_edited(node.node_tree)
    node.node_tree[RP_VERSION] = "older"
    ops.update_groups(replace_edited=True)
    assert node.node_tree[RP_VERSION] == library.shipped_versions()["adaptive_outlines"]
    assert node.inputs["Split"].default_value == 0.25 and node.inputs["Lines"].is_linked


def test_a_comic_of_0_2_0_renders_as_it_did_and_so_does_its_preset(tmp_path):
    folder = RELEASED.with_name("0.2.0")
    bpy.ops.wm.open_mainfile(filepath=str(folder / "shot.blend"))
    scene = bpy.context.scene
    assert edited_groups() == []
    assert_renders_as(scene, "shot-4.png", tmp_path, folder=folder)
    refresh_passes(scene)
    assert_renders_as(scene, "shot-4.png", tmp_path, folder=folder)
    apply_look(scene, load_look(str(folder / "look.toml")))
    assert_renders_as(scene, "shot-4.png", tmp_path, folder=folder)
