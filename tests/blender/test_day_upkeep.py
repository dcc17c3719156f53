"""Repairing, removing, copying and saving a day, and rendering one where the extension is not."""

import os
import subprocess

import bpy
import numpy as np
import pytest
from lit_stages import floor, lamp, mean_light, published

from rushing_place.blender.images import image_pixels
from rushing_place.scene.library import node_group
from rushing_place.scene.lighting.day_parts import day_parts
from rushing_place.scene.lighting.day_values import load_day
from rushing_place.scene.lighting.day_world import reads_daylight
from rushing_place.ui.lighting.presets import DAYS

ops = bpy.ops.rushing_place


def census(scene):
    kinds = ("objects", "lights", "worlds", "meshes")
    drivers = len(scene.animation_data.drivers) if scene.animation_data else 0
    own = sorted(name for name in dict(scene.items()) if name.startswith("rp_"))
    return [len(getattr(bpy.data, kind)) for kind in kinds], drivers, own


def test_a_second_click_repairs_and_keeps_the_artists_values(scene):
    floor(scene)
    ops.add_time_of_day()
    scene["rp_time_of_day"], scene["rp_moment_5_sun"] = 12, (1, 0, 0)
    day_parts(scene)["moon"].name = "Luna"
    whole, picture = census(scene), mean_light(scene)
    ops.add_time_of_day()
    assert census(scene) == whole

    sun = day_parts(scene)["sun"]
    bpy.data.batch_remove([sun, sun.data, scene.world])
    scene.animation_data_clear()
    del scene["rp_latitude"]
    ops.add_time_of_day()
    assert census(scene) == whole and mean_light(scene) == pytest.approx(picture)


def test_the_scenes_own_world_survives_saving_and_comes_back(scene, tmp_path):
    before = census(scene)
    ops.add_time_of_day()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "day.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "day.blend"))
    ops.remove_time_of_day()
    assert bpy.context.scene.world.name == "World" and census(bpy.context.scene) == before


def test_a_repair_keeps_any_world_that_reads_the_day(scene):
    ops.add_time_of_day()
    scene.world = theirs = bpy.data.worlds.new("Banded")
    theirs.node_tree.nodes.new("ShaderNodeGroup").node_tree = node_group("daylight")
    ops.add_time_of_day(preset="desert")
    assert scene.world == theirs
    ops.remove_time_of_day()
    assert scene.world.name == "World"


@pytest.mark.parametrize("kind", ["LINK_COPY", "FULL_COPY"])
def test_a_copy_of_the_scene_has_an_hour_of_its_own(scene, kind):
    floor(scene)
    ops.add_time_of_day()
    by_day = mean_light(scene)
    bpy.ops.scene.new(type=kind)
    copy = bpy.context.scene
    copy["rp_time_of_day"] = 0.0
    assert mean_light(copy)[0] < by_day[0] / 3
    ops.remove_time_of_day()
    assert mean_light(scene) == pytest.approx(by_day)


def test_one_action_gives_the_day_to_other_scenes_which_keep_their_hours(scene):
    first, second = (bpy.data.scenes.new(name) for name in ("First", "Second"))
    ops.add_time_of_day(preset="desert")
    scene["rp_moment_1_ambient"] = (2, 1, 0)
    second["rp_time_of_day"] = 1.0
    ops.apply_day_to_scenes(scenes=[{"name": "First", "use": True}])
    assert reads_daylight(first.world) and second.world is None
    ops.apply_day_to_scenes()
    for other in (first, second):
        assert len(other.objects) == 3
        own = published(scene, "ambient_light", time_of_day=other["rp_time_of_day"])
        assert published(other, "ambient_light") == pytest.approx(own)
    assert (first["rp_time_of_day"], second["rp_time_of_day"]) == (15, 1)


def test_a_saved_day_reads_back_the_same(scene, tmp_path):
    ops.add_time_of_day(preset="winter")
    ops.save_day(filepath=str(tmp_path / "My day.toml"))
    saved, shipped = load_day(tmp_path / "My day.toml"), load_day("winter")
    assert saved.moments == shipped.moments and shipped.settings.items() <= saved.settings.items()


def test_a_saved_day_is_found_by_name_and_replaced_only_when_asked(scene):
    path = DAYS.own_folder(create=True) / "Polar Noon.toml"
    ops.add_time_of_day()
    try:
        scene["rp_latitude"] = 80.0
        ops.save_day(filepath=str(path))
        scene["rp_latitude"] = 10.0
        for name in (path.name, path.stem, "POLAR NOON.toml", "Desert.toml"):
            with pytest.raises(RuntimeError, match=r"exists|already have|shipped"):
                ops.save_day(filepath=str(path.with_name(name)))
        ops.add_time_of_day(preset="polar noon")
        assert scene["rp_latitude"] == 80
        scene["rp_latitude"] = 10.0
        ops.save_day(filepath=str(path), replace=True)
        assert load_day(path).settings["latitude"] == 10
        with pytest.raises(RuntimeError, match="Did you mean 'Polar Noon'"):
            ops.add_time_of_day(preset="Polar Non")
    finally:
        path.unlink(missing_ok=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "from 1 to 24"),
        ("moment = [1]", "table of values"),
        ("[[moment]]\nhour = 25", "hour must be from 0 to 24"),
        ("[[moment]]\nhour = 2", "needs a value for 'sun'"),
        ("[[moment]]\nskye = 2", "Did you mean 'sky'"),
    ],
)
def test_a_bad_preset_is_named_and_changes_nothing(scene, tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(f"format = 1\n{text}")
    before = census(scene)
    with pytest.raises(RuntimeError, match=message):
        ops.add_time_of_day(preset=str(tmp_path / "bad.toml"))
    assert census(scene) == before


@pytest.mark.skipif(not bpy.app.binary_path, reason="The bpy module has no program to start")
def test_a_frame_alone_in_stock_blender_equals_that_frame_in_the_sequence(scene, tmp_path):
    floor(scene, (48, 32))
    scene.camera.data.type, scene.camera.location.y = "PERSP", -4
    scene.camera.rotation_euler.x = 1.5
    lamp("POINT", (0, 0, 1), 20)
    ops.switch_at_dusk()
    ops.add_time_of_day()
    for frame, hour in ((1, 12.0), (4, 21.0)):
        scene["rp_time_of_day"] = hour
        scene.keyframe_insert('["rp_time_of_day"]', frame=frame)
    scene.frame_end, scene.render.use_persistent_data = 4, True
    scene.frame_set(1)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "day.blend"))
    scene.render.filepath = str(tmp_path / "sequence-#")
    bpy.ops.render.render(animation=True)

    stock = [bpy.app.binary_path, "-b", "--factory-startup", "--disable-autoexec"]
    command = [*stock, tmp_path / "day.blend", "-o", tmp_path / "alone-#", "-f", "3"]
    profile = {"BLENDER_USER_RESOURCES": str(tmp_path / "profile")}
    subprocess.run(command, env=os.environ | profile, check=True, capture_output=True)
    alone = image_pixels(tmp_path / "alone-3.png")
    errors = [np.abs(alone - image_pixels(tmp_path / f"sequence-{n}.png")).max() for n in (2, 3, 4)]
    assert errors[1] == 0 and min(errors[0], errors[2]) > 0.1


def test_a_sun_that_comes_back_in_another_scenes_day_is_named(scene, capfd):
    scene.objects["Light"].data.type = "SUN"
    ops.add_time_of_day()
    bpy.ops.scene.new(type="LINK_COPY")
    ops.remove_time_of_day()
    assert "Your sun 'Light' now shines in 'Scene' too." in capfd.readouterr().out
