"""A shot made by an older build keeps its groups until Update, which keeps its values and keys."""

import bpy
import numpy as np
import pytest
from canvas_stage import light, shown_canvas
from pictures import flat, only

from rushing_place.backends.compositor.effect_groups import effect_group
from rushing_place.backends.compositor.ends import exposure_group, finish_group
from rushing_place.backends.compositor.groups import Groups
from rushing_place.blender.inputs import field_named
from rushing_place.blender.names import RP_KEY, RP_RELEASE, RP_VERSION
from rushing_place.blender.versions import digest, write_stamped
from rushing_place.effects import all_effects
from rushing_place.scene import library
from rushing_place.scene.canvas.strokes import paint
from rushing_place.scene.compositing.stack import effect_nodes
from rushing_place.scene.look import apply_look, read_look
from rushing_place.scene.updating.groups import outdated_groups
from rushing_place.scene.updating.swapping import swap_group
from scripts.testbed.rendering import render, show_picture

update = bpy.ops.rushing_place.update_groups


def use_assets(folder):
    library.ASSETS = folder
    library._contents.cache_clear()
    library.shipped_versions.cache_clear()


@pytest.fixture(scope="module")
def older_build(tmp_path_factory):
    """A library whose Two Tone has its sockets in another order, one fewer, and one more."""
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    folder, groups = tmp_path_factory.mktemp("older"), Groups()
    trees = [exposure_group(groups), finish_group(groups)]
    trees += [effect_group(groups, all_effects()[name]) for name in ("levels", "two_tone")]
    interface = trees[-1].interface
    interface.remove(interface.items_tree["Softness"])
    gone = interface.new_socket("Gone", socket_type="NodeSocketFloat")
    for socket in (interface.items_tree["Split"], gone):
        interface.move_to_parent(socket, None, 0)  # before the picture
    for tree in trees:
        tree.asset_mark()
    write_stamped(folder / "library.blend", trees)
    return folder


@pytest.fixture
def old_shot(older_build, scene, tmp_path):
    """Saved by the older build, with a value, keyframes and a driver; opened in this one."""
    ours = library.ASSETS
    use_assets(older_build)
    try:
        show_picture(scene, flat(1, 32, 16) * np.linspace(0, 1, 32, dtype=np.float32))
        bpy.data.images["Picture"].pack()
        apply_look(scene, only("two_tone", dark_range=0.3))
    finally:
        use_assets(ours)
    inputs = effect_nodes(scene)[1].inputs
    for frame, value in ((1, 0.2), (11, 0.7)):
        for name in ("Split", "Gone"):
            inputs[name].default_value = value
            inputs[name].keyframe_insert("default_value", frame=frame)
    driver = scene.camera.driver_add("location", 0).driver
    driver.type, target = "SUM", driver.variables.new().targets[0]
    target.id_type, target.id = "NODETREE", scene.compositing_node_group
    target.data_path = inputs["Split"].path_from_id("default_value")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "old.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "old.blend"))
    return bpy.context.scene


def test_update_is_the_users_choice_and_keeps_values_keyframes_and_drivers(old_shot):
    assert [group.name for group in outdated_groups()] == ["RP Two Tone"]
    assert "Gone" in effect_nodes(old_shot)[1].inputs
    old_picture = render(old_shot)
    update()
    assert not update.poll() and "Gone" not in effect_nodes(old_shot)[1].inputs
    assert effect_nodes(old_shot)[1].node_tree.name == "RP Two Tone"
    assert (render(old_shot) != old_picture).any(), "the new socket softens the split"
    for frame, split in ((11, 0.7), (1, 0.2)):
        old_shot.frame_set(frame)
        expected = only("two_tone", dark_range=0.3, split=split)
        assert read_look(old_shot).steps == expected.steps
        assert old_shot.camera.matrix_world.translation.x == pytest.approx(split)
    updated = render(old_shot)
    old_shot.compositing_node_group.animation_data_clear()
    apply_look(old_shot, expected)
    assert (render(old_shot) == updated).all()


def test_edits_inside_a_group_are_kept_unless_the_user_gives_them_up(old_shot):
    [group] = outdated_groups()
    next(node for node in group.nodes if node.type == "GROUP").mute = True
    update()
    assert effect_nodes(old_shot)[1].node_tree == group
    update(replace_edited=True)
    assert not outdated_groups()


def test_a_later_releases_groups_are_not_put_back(old_shot):
    outdated_groups()[0][RP_RELEASE] = [99, 0, 0]
    assert not update.poll()


def test_every_shipped_group_reads_as_unedited_after_saving(scene, tmp_path):
    for key in library.shipped_versions():
        if (
            library.ASSETS / "nodes" / f"{key.removeprefix('nodes.')}.blend"
        ).exists() or key == "dither":
            library.library_group(key).use_fake_user = True
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "all.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "all.blend"))
    blocks = library.our_blocks()
    assert len({block[RP_KEY] for block in blocks}) == len(blocks) > 3
    assert [block.name for block in blocks if digest(block) != block[RP_VERSION]] == []


def test_a_modifier_keeps_its_values_and_keyframes_by_name(scene):
    def group(*names):
        made = bpy.data.node_groups.new("Group", "GeometryNodeTree")
        for name in names:
            made.interface.new_socket(name, socket_type="NodeSocketFloat").default_value = 9
        return made

    cube = scene.objects["Cube"]
    modifier = cube.modifiers.new("Ours", "NODES")
    modifier.node_group = group("Keyed", "Plain")
    field_named(modifier, "plain")[0].value = 2
    keyed, _ = field_named(modifier, "keyed")
    for frame, keyed.value in ((1, 3), (5, 4)):
        keyed.keyframe_insert("value", frame=frame)
    swap_group(modifier, group("Plain", "New", "Keyed"))
    scene.frame_set(1)
    assert [field_named(modifier, name)[0].value for name in ("plain", "new", "keyed")] == [2, 9, 3]


def test_a_canvas_keeps_its_paint_and_its_values_through_an_update(scene):
    canvas = shown_canvas(scene, "Mask")
    paint(canvas, [(0, 0, 0)], 4)
    before, inner = light(scene), [each for each in bpy.data.node_groups if RP_KEY in each]
    for group in inner:
        group[RP_VERSION] = "older"
    update(replace_edited=True)
    assert not outdated_groups() and np.ptp(before) > 0.5
    assert np.array_equal(light(scene), before)
