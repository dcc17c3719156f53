"""What is added to a scene that counts in centimetres."""

import tomllib

import bpy
import numpy as np
import pytest
from drops import drop

from rushing_place.blender.inputs import read_inputs
from rushing_place.blender.names import RP_FLUTTER
from rushing_place.scene.elements.presets import save_element
from rushing_place.scene.lighting.day import evaluated as evaluated_day
from rushing_place.scene.lighting.day import remove_time_of_day, save_day_preset
from rushing_place.scene.materials.styling import preset_of
from rushing_place.scene.surfaces.bounds import shape_corners
from rushing_place.scene.surfaces.shading import styled_node

ops = bpy.ops.rushing_place


def added_size(name, values):
    bpy.ops.object.select_all(action="DESELECT")
    getattr(ops, name)(**values)
    added = {bpy.context.object, *bpy.context.object.children}
    bpy.context.view_layer.update()
    return np.ptp(shape_corners(bpy.context.view_layer, added), axis=0)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("add_mannequin", {"motion": "stand"}),
        ("add_tree", {"preset": "winter"}),
        ("add_crowd", {"count": 4}),
        ("add_fire", {}),
        ("add_water", {}),
        ("add_item_glow", {}),
    ],
)
def test_things_keep_their_size_in_metres(scene, name, values):
    in_metres = added_size(name, values)
    scene.unit_settings.scale_length = 0.01
    assert added_size(name, values) / 100 == pytest.approx(in_metres, rel=0.01)


def test_a_length_that_a_script_gives_is_in_blenders_units(scene):
    scene.unit_settings.scale_length = 0.01
    assert added_size("add_mannequin", {"height": 90})[2] == pytest.approx(90, rel=0.03)


def count_in_centimetres(scene):
    """The factory's scene stays the same in metres."""
    scene.unit_settings.scale_length = 0.01
    for obj in [each for each in scene.objects if each.name in ("Camera", "Light", "Cube")]:
        obj.location *= 100
    scene.objects["Cube"].scale *= 100


def added(name, **values):
    getattr(ops, name)(**values)
    return bpy.context.object


def evaluated(obj, attribute="position"):
    mesh = obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    return np.array([each.vector for each in mesh.attributes[attribute].data])


def points(obj):
    local, world = evaluated(obj), np.array(obj.matrix_world)
    return local @ world[:3, :3].T + world[:3, 3]


def shaft_from_the_lamp():
    bpy.data.objects["Light"].select_set(True)
    return added("add_light_shaft")


@pytest.mark.parametrize(
    "add",
    [
        lambda: added("add_light_shaft"),
        shaft_from_the_lamp,
        lambda: added("add_soft_particles", preset="smoke"),
        lambda: drop("Light Shaft"),
        lambda: drop("Mist"),
        lambda: drop("Fire"),
        lambda: drop("Blood"),
        lambda: drop("Item Glow"),
    ],
)
def test_each_point_of_an_element_keeps_its_place_in_metres(scene, add):
    in_metres = points(add())
    count_in_centimetres(scene)
    assert points(add()) / 100 == pytest.approx(in_metres, abs=1e-3)


def test_a_dropped_tree_is_scaled_as_an_added_one(scene):
    count_in_centimetres(scene)
    assert drop("Winter").scale[:] == (100, 100, 100)


@pytest.mark.parametrize("add", [lambda: added("add_water"), lambda: drop("Water")])
def test_water_measures_its_shore_and_its_flow_in_metres(scene, add):
    def measures():
        water = add()
        return np.sort(evaluated(water, "rp_water"), 0), evaluated(water, "rp_water_uv_size")[0]

    shore, _ = measures()
    count_in_centimetres(scene)
    scaled, uv_size = measures()
    assert scaled == pytest.approx(shore, abs=1e-3)
    assert uv_size == pytest.approx((20, 20, 0.01))


def test_paper_flies_as_it_does_in_metres(scene):
    def in_calm_air():
        paper = added("add_paper", count=2)
        paper[RP_FLUTTER] = 0.0  # Gusts are as strong, but of another pattern.
        ops.bake_cloth()
        return points(paper)

    scene.frame_end = scene.frame_current = 8
    in_metres = in_calm_air()
    count_in_centimetres(scene)
    assert in_calm_air() / 100 == pytest.approx(in_metres, abs=0.02)


def test_paint_has_strokes_as_long_in_metres_and_so_has_its_preset(scene):
    count_in_centimetres(scene)
    ops.assign_material(preset="paint")
    for material in (scene.objects["Cube"].active_material, drop("Paint", kind="Material")):
        assert read_inputs(styled_node(material))["longest_stroke"] == 110
        assert preset_of(scene, material, "Mine").values["longest_stroke"] == 1.1


def test_an_elements_preset_is_saved_in_metres(scene, tmp_path):
    count_in_centimetres(scene)
    smoke = added("add_soft_particles", preset="smoke")
    save_element(scene, smoke.modifiers[0], "Mine", path := tmp_path / "mine.toml")
    values = tomllib.loads(path.read_text())["values"]
    assert (values["size"], values["velocity"], values["life"]) == (0.55, [0.2, 0, 0.75], 6)


def test_a_days_haze_is_as_large_and_as_thick_in_metres_and_is_saved_in_them(scene, tmp_path):
    def haze():
        ops.add_time_of_day()
        box, density = scene.objects["Haze"], evaluated_day(scene)["rp_haze_density"]
        return np.array([box.dimensions.x, box.matrix_world.translation.z, 1 / density])

    in_metres = haze()
    save_day_preset(scene, tmp_path / "day.toml")
    saved = (tmp_path / "day.toml").read_text()
    remove_time_of_day(scene)
    scene.unit_settings.scale_length = 0.01
    assert haze() / 100 == pytest.approx(in_metres, rel=1e-3)
    save_day_preset(scene, tmp_path / "day.toml")
    assert (tmp_path / "day.toml").read_text() == saved
