"""What the extension has recorded stays true through Blender's own ways of copying and joining."""

import bpy
import numpy as np
import pytest

from rushing_place.blender.arrays import read_array
from rushing_place.blender.inputs import field_named, write_inputs
from rushing_place.blender.names import RP_BEFORE
from rushing_place.errors import UserError
from rushing_place.scene.canvas.box import add_canvas
from rushing_place.scene.canvas.paintable import is_paintable, make_paintable, revert_paintable
from rushing_place.scene.elements.fire import lamp_of
from rushing_place.scene.elements.water_shore import shore_of
from rushing_place.scene.lighting.lamps import chosen_lamps
from rushing_place.scene.lighting.rig import rig_lights
from rushing_place.scene.outlines.tangents import positions
from rushing_place.scene.people.mannequin import add_mannequin, toggle_piece, worn
from rushing_place.scene.surfaces.records import MESH_MATERIAL
from rushing_place.scene.surfaces.shading import styled_node
from scripts.testbed.round_trip import degrees_between

ops = bpy.ops.rushing_place


def named(name):
    return bpy.data.objects[name]


def select(*objects):
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[0]


def shown(obj):
    return [slot.name for slot in obj.material_slots]


def pair():
    """A cube of Red and a cube of Blue, both selected, with the first active."""
    for place, name in enumerate(("Red", "Blue")):
        bpy.ops.mesh.primitive_cube_add(location=(place * 3, 5, 0))
        bpy.context.object.name = name
        bpy.context.object.data.materials.append(bpy.data.materials.new(name))
    select(named("Red"), named("Blue"))


def paint():
    scene = bpy.context.scene
    make_paintable(scene, add_canvas(scene, resolution=8), bpy.context.selected_objects, "HIDE")


def style():
    ops.assign_material(preset="toon")


def reopen(tmp_path):
    bpy.data.orphans_purge(do_recursive=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "shot.blend"))


def append(tmp_path, name):
    """Into a new factory scene, whose own cube is gone."""
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "source.blend"))
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    bpy.data.objects.remove(named("Cube"))
    bpy.ops.wm.append(directory=f"{tmp_path}/source.blend/Object/", filename=name)


def separate(kind):
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.separate(type=kind)
    bpy.ops.object.mode_set(mode="OBJECT")


def single_user():
    bpy.ops.object.make_single_user(object=True, obdata=True, material=True)


@pytest.mark.parametrize("steps", [[style], [paint], [style, paint], [paint, style]])
@pytest.mark.parametrize("is_paint_first", [False, True])
def test_originals_come_back_after_joining_and_purging(tmp_path, steps, is_paint_first):
    pair()
    for step in steps:
        step()
    single_user()
    bpy.ops.object.join()
    reopen(tmp_path)
    if is_paint_first:
        revert_paintable([named("Red")])
        assert bool(styled_node(named("Red").active_material)) == (style in steps)
    if style in steps:
        ops.revert_material()
        assert is_paintable(named("Red")) == (paint in steps and not is_paint_first)
    revert_paintable([named("Red")])
    assert shown(named("Red")) == named("Red").data.materials.keys() == ["Red", "Blue"]


def test_a_joined_object_takes_another_style_and_its_linked_duplicate_keeps_the_first():
    pair(), style()
    bpy.ops.object.join()
    bpy.ops.object.duplicate(linked=True)
    ops.assign_material(preset="paint")
    assert shown(named("Red.001")) == ["Red Paint", "Blue Paint"]
    ops.revert_material()
    assert shown(named("Red.001")) == ["Red", "Blue"]
    assert shown(named("Red")) == ["Red Toon", "Blue Toon"]


def test_bare_faces_are_bare_again_after_joining():
    pair()
    named("Blue").data.materials.clear()
    style()
    bpy.ops.object.join()
    ops.revert_material()
    assert shown(named("Red")) == ["Red", ""]


def test_a_joined_object_brings_its_originals_when_appended(tmp_path):
    pair(), style()
    bpy.ops.object.join()
    append(tmp_path, "Red")
    ops.revert_material()
    assert shown(named("Red")) == ["Red", "Blue"]


def as_first_released():
    for material in bpy.data.materials:
        material.get(RP_BEFORE, {}).pop(MESH_MATERIAL, None)


def test_a_shot_that_knows_originals_only_by_name_can_be_joined(tmp_path):
    pair(), style(), as_first_released()
    bpy.data.materials["Blue"].name = "Navy"
    # Unlike saving, this runs no handler.
    bpy.data.libraries.write(str(tmp_path / "old.blend"), {bpy.context.scene})
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "old.blend"))
    select(named("Red"), named("Blue"))
    bpy.ops.object.join()
    reopen(tmp_path)
    ops.revert_material()
    assert shown(named("Red")) == ["Red", "Navy"]


def test_a_style_stays_where_its_original_is_already_lost():
    pair(), style()
    bpy.ops.object.join()
    as_first_released()
    bpy.data.materials.remove(bpy.data.materials["Blue"])
    ops.revert_material()
    assert shown(named("Red")) == ["Red", "Blue Toon"]


@pytest.mark.parametrize("kind", ["LOOSE", "MATERIAL"])
@pytest.mark.parametrize(("step", "suffix"), [(style, "Toon"), (paint, "Paintable")])
def test_separated_pieces_keep_their_style_and_paint(kind, step, suffix):
    pair()
    bpy.ops.object.join()
    step()
    separate(kind)
    pieces = named("Red"), named("Red.001")
    worn_by = {shown(obj)[obj.data.polygons[0].material_index] for obj in pieces}
    assert worn_by == {f"Red {suffix}", f"Blue {suffix}"}
    select(*pieces)
    ops.revert_material() if step is style else revert_paintable(pieces)
    assert {name for obj in pieces for name in shown(obj)} == {"Red", "Blue"}


def test_a_duplicate_of_what_was_given_its_original_by_hand_keeps_that():
    pair(), style()
    select(named("Red"))
    named("Red").active_material = bpy.data.materials["Red"]
    bpy.ops.object.duplicate()
    assert shown(named("Red.001")) == ["Red"]


@pytest.mark.parametrize("baked", [["Red"], ["Blue"], ["Red", "Blue"]])
def test_smooth_normals_are_right_after_joining_a_turned_object(tmp_path, baked):
    pair()
    named("Blue").rotation_euler.z = np.pi / 2
    select(*map(named, baked))
    ops.bake_smooth_normals()
    select(named("Red"), named("Blue"))
    bpy.ops.object.join()
    reopen(tmp_path)
    mesh = named("Red").data
    outwards = positions(mesh) - np.repeat([[0, 0, 0], [3, 0, 0]], 8, axis=0)
    stored = read_array(mesh.attributes["rp_smooth_normal"].data, "vector", 3)
    assert degrees_between(stored, outwards).max() < 0.01


def test_a_copied_fire_with_its_own_material_lights_by_its_own_fuel(tmp_path):
    ops.add_fire()
    select(named("Fire"), named("Firelight"))
    bpy.ops.object.duplicate()
    single_user()
    write_inputs(styled_node(named("Fire.001").active_material), {"fuel": 0})
    reopen(tmp_path)
    graph = bpy.context.evaluated_depsgraph_get()
    first, copy = (lamp_of(named(n)).evaluated_get(graph).data.energy for n in ("Fire", "Fire.001"))
    assert first > 40 and copy == 0


def test_a_light_duplicated_from_the_rig_stays_in_place_when_the_rig_goes(scene):
    ops.add_light_rig()
    select(rig_lights(scene)["key"])
    bpy.ops.object.duplicate()
    copy = bpy.context.object
    place = copy.matrix_world.translation[:]
    ops.remove_light_rig()
    assert copy.matrix_world.translation[:] == pytest.approx(place, abs=1e-4)


def test_taking_off_a_hat_does_not_delete_the_body_that_was_joined_to_it(scene):
    rig = add_mannequin(scene.collection, outfit=["hat"])
    select(worn(rig)["hat"], named("Mannequin Body"))
    bpy.ops.object.join()
    with pytest.raises(UserError, match="has been joined"):
        toggle_piece(rig, "hat")
    assert len(rig.children) == 1


def test_appended_water_leaves_its_old_shore_behind_and_finds_the_new(tmp_path):
    ops.add_water()
    named("Water").parent = lake = bpy.data.objects.new("Lake", None)
    bpy.context.collection.objects.link(lake)
    append(tmp_path, "Water")
    bpy.ops.mesh.primitive_cone_add()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    assert bpy.data.objects.keys() == ["Camera", "Cone", "Lake", "Light", "Water"]
    assert getattr(*field_named(shore_of(named("Water")), "shore")).objects.keys() == ["Cone"]


@pytest.mark.parametrize(("name", "add"), [("Mist", ops.add_soft_particles), ("Cube", paint)])
def test_cycles_sees_through_what_is_appended(tmp_path, name, add):
    add()
    append(tmp_path, name)
    reopen(tmp_path)
    assert bpy.context.scene.cycles.transparent_max_bounces == 1024


def test_appended_cel_learns_of_the_lamps(tmp_path):
    ops.assign_material(preset="cel")
    append(tmp_path, "Cube")
    assert chosen_lamps(bpy.context.scene) == [named("Light")]


@pytest.mark.undo
def test_a_separated_piece_keeps_its_style_after_undo():
    pair(), style()
    bpy.ops.object.join()
    bpy.ops.ed.undo_push()
    bpy.ops.mesh.separate("EXEC_DEFAULT", True, type="LOOSE")
    bpy.context.view_layer.update()
    before = shown(named("Red.001"))
    assert "Blue Toon" in before
    named("Red.001").location.x += 1
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    bpy.context.view_layer.update()
    assert shown(named("Red.001")) == before
