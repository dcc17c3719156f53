"""A fire that is duplicated without its lamp."""

import bpy
import pytest
from drops import drop

from rushing_place.blender.names import RP_FIRE_NUMBER, RP_FIRE_POWER
from rushing_place.scene.elements.fire import is_firelight, lamp_of
from rushing_place.scene.lighting.lamps import chosen_lamps
from rushing_place.ui.common.operator import select_only

ops = bpy.ops.rushing_place


@pytest.fixture
def fire(scene):
    ops.add_fire()
    return bpy.context.object


def duplicate(fire):
    select_only(bpy.context, fire)
    bpy.ops.object.duplicate()
    return bpy.context.object


def power(fire):
    return lamp_of(fire).evaluated_get(bpy.context.evaluated_depsgraph_get()).data.energy


def lamp_counts():
    bpy.context.view_layer.update()
    return [len(each.children) for each in bpy.data.objects if RP_FIRE_NUMBER in each]


def test_a_copy_lights_as_its_source_does_and_then_by_its_own_values(fire):
    lamp_of(fire).data[RP_FIRE_POWER] = 200.0
    lamp_of(fire).data.update_tag()
    copy, usual = duplicate(fire), power(fire)
    assert power(copy) == usual
    copy.scale, copy.location.x = (2, 2, 2), 5
    lamp_of(copy).data[RP_FIRE_POWER] = 100.0
    lamp_of(copy).data.update_tag()
    assert (power(fire), power(copy)) == pytest.approx((usual, usual * 2))
    assert lamp_of(copy).matrix_world.translation[:] == pytest.approx((5, 0, 1.4))


def test_toon_sees_the_copys_lamp(scene):
    ops.assign_material(preset="toon")
    ops.add_fire()
    assert lamp_of(duplicate(bpy.context.object)) in chosen_lamps(scene)


def test_a_copy_that_has_its_lamp_gets_no_second(fire):
    lamp_of(fire).select_set(True)
    bpy.ops.object.duplicate()
    assert lamp_counts() == [1, 1]


def test_the_copy_of_a_fire_with_no_lamp_has_none(fire):
    dark = duplicate(fire)
    bpy.data.objects.remove(lamp_of(dark))
    duplicate(dark)
    duplicate(fire)
    assert lamp_counts() == [1, 0, 0, 1]


def test_a_dropped_fire_is_no_copy(fire):
    drop("Fire")
    assert lamp_counts() == [1, 1]


def test_a_fire_can_be_duplicated_straight_after_a_scenes_full_copy(fire):
    bpy.context.view_layer.update()
    bpy.ops.scene.new(type="FULL_COPY")
    bpy.ops.object.duplicate()
    assert lamp_counts() == [1, 1, 1]


def camp_of(fire):
    camp = bpy.data.collections.new("Camp")
    for each in (fire, lamp_of(fire)):
        camp.objects.link(each)
    return camp


def test_an_instance_that_is_made_real_gets_no_second_lamp(fire):
    bpy.ops.object.collection_instance_add(collection=camp_of(fire).name)
    bpy.ops.object.duplicates_make_real()
    bpy.context.view_layer.update()
    assert sum(map(is_firelight, bpy.context.scene.objects)) == 2


def test_a_librarys_fire_is_not_taken_for_the_source(fire, tmp_path):
    lamp_of(fire).data[RP_FIRE_POWER] = 999.0
    bpy.data.libraries.write(str(path := tmp_path / "set.blend"), {camp_of(fire)})
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    bpy.ops.wm.link(directory=f"{path}/Collection/", filename="Camp")
    ops.add_fire()
    assert lamp_of(duplicate(bpy.context.object)).data[RP_FIRE_POWER] == 60


def test_a_fire_that_was_saved_with_no_number_can_be_copied(fire, tmp_path):
    del fire[RP_FIRE_NUMBER]
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "old.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "old.blend"))
    assert lamp_of(duplicate(bpy.data.objects["Fire"]))


@pytest.mark.undo
def test_a_deleted_lamp_stays_away_through_undo_and_redo(scene):
    ops.assign_material(preset="toon")
    ops.add_fire()
    bpy.ops.ed.undo_push()
    bpy.ops.object.duplicate("EXEC_DEFAULT", True)
    select_only(bpy.context, lamp_of(bpy.context.object))
    bpy.ops.object.delete("EXEC_DEFAULT", True)
    bpy.data.objects["Cube"].location.x += 1
    bpy.ops.ed.undo_push()
    steps = [[1], [1, 1], [1, 0], [1, 0]]
    for move, expected in ((bpy.ops.ed.undo, steps[-2::-1]), (bpy.ops.ed.redo, steps[1:])):
        for step in expected:
            move()
            assert lamp_counts() == step
