"""What is dropped from the Asset Browser is what its operator would have made."""

import tomllib

import bpy
import numpy as np
import pytest
from drops import LIBRARY, drop

import rushing_place
from rushing_place.blender.inputs import field_named
from rushing_place.blender.names import RP_KEY
from rushing_place.scene.elements.fire import lamp_of
from rushing_place.scene.elements.look_through import has_look_through, look_handle
from rushing_place.scene.elements.sky import painted_sky, remove_sky
from rushing_place.scene.elements.water_shore import shore_of
from rushing_place.scene.lighting.day import add_time_of_day
from rushing_place.scene.lighting.lamps import chosen_lamps
from rushing_place.scene.people.mannequin import add_mannequin
from rushing_place.scene.surfaces.choosing import air_modifier
from rushing_place.scene.surfaces.shading import styled_node
from rushing_place.ui.assets.hooks.asset_library import FOLDER, after_drop


def test_every_asset_is_filed_and_described_and_all_but_groups_have_a_picture():
    lines = (FOLDER / "blender_assets.cats.txt").read_text().splitlines()
    catalogs = {line.split(":")[0] for line in lines[1:]}
    with bpy.data.libraries.load(str(LIBRARY), link=True, assets_only=True) as (offered, wanted):
        for kind in ("objects", "materials", "worlds", "node_groups"):
            setattr(wanted, kind, list(getattr(offered, kind)))
    pictured = [*wanted.objects, *wanted.materials, *wanted.worlds]
    names = {each.name for each in (*pictured, *wanted.node_groups)}
    assert {"Water", "Fair Sky", "Fire", "Blood", "Item Glow", "Opening"} < names
    assert {"Light Shaft", "Mist", "Toon", "Cel", "Paint", "Oak", "RP Daylight"} < names
    assert "RP Water Shore" not in names
    for each in (*pictured, *wanted.node_groups):
        assert each.asset_data.catalog_id in catalogs and each.asset_data.description, each.name
    pictures = {np.array(each.preview.image_pixels).tobytes() for each in pictured}
    assert len(pictures) == len(pictured) and all(pictures)


def test_the_library_is_listed_once_and_follows_a_move(tmp_path):
    libraries = bpy.context.preferences.filepaths.asset_libraries
    bpy.ops.preferences.addon_disable(module=rushing_place.__name__)
    theirs = libraries.new(name="Rushing Place", directory=str(tmp_path))
    for version in ("5.1", "5.0"):
        libraries.new(directory=str(tmp_path.joinpath(version, *FOLDER.parts[-3:])))
    bpy.ops.preferences.addon_enable(module=rushing_place.__name__)
    assert theirs.path == str(tmp_path)
    libraries.remove(theirs)
    ours = [(each.path, each.import_method) for each in libraries if "browser" in each.path]
    assert ours == [(str(FOLDER), "APPEND")]


def test_water_lies_level_and_finds_the_shore_of_its_new_scene(scene):
    water = drop("Water", use=lambda water: setattr(water, "rotation_euler", (0.3, 0, 0)))
    assert water.rotation_euler[:] == (0, 0, 0)
    assert getattr(*field_named(shore_of(water), "shore")).objects.keys() == ["Cube"]
    assert len(scene.objects) == 4 and len(scene.collection.children) == 1


def test_fires_have_their_own_lamps_and_materials(scene):
    bpy.ops.rushing_place.add_fire()
    fires = [bpy.context.object, drop("Fire"), drop("Fire")]
    assert len({lamp_of(each) for each in fires} & set(scene.objects)) == 3
    assert len({each.active_material for each in fires}) == 3


@pytest.mark.parametrize("name", ["Item Glow", "Oak", "Mist"])
def test_a_second_drop_leaves_no_twins_and_no_path(name):
    drop(name), drop(name)
    keys = [(each.id_type, each[RP_KEY]) for each in bpy.data.all_ids if RP_KEY in each]
    assert keys and len(keys) == len(set(keys))
    assert not bpy.data.libraries
    assert not [each for each in bpy.data.all_ids if each.asset_data]


def test_a_group_that_is_added_twice_is_in_the_file_once():
    nodes = [bpy.data.materials["Material"].node_tree.nodes.new("ShaderNodeGroup") for _ in "ab"]
    for node in nodes:
        drop("RP Bands", kind="NodeTree", use=lambda tree, n=node: setattr(n, "node_tree", tree))
    assert [node.node_tree for node in nodes] == bpy.data.node_groups.values() * 2


def test_blood_lies_on_the_wall_that_it_is_dropped_on(scene):
    stain = drop("Blood", (1, 0, 0))
    assert stain.modifiers[0].target == scene.objects["Cube"]
    assert 1 < stain.location.x < 1.01
    assert stain.rotation_euler.to_matrix().col[2][:] == pytest.approx((1, 0, 0), abs=1e-5)


def test_a_shaft_follows_the_sun_and_cycles_sees_through_it(scene):
    scene.objects["Light"].data.type = "SUN"
    shaft = drop("Light Shaft")
    assert getattr(*field_named(air_modifier(shaft), "light")) == scene.objects["Light"]
    assert scene.cycles.transparent_max_bounces == 1024


def test_cel_learns_of_the_lamps(scene):
    drop("Cel", kind="Material", use=scene.objects["Cube"].data.materials.append)
    assert chosen_lamps(scene) == [scene.objects["Light"]]


@pytest.mark.parametrize("has_day", [False, True])
def test_the_world_comes_back_after_two_skies(scene, has_day):
    if has_day:
        add_time_of_day(scene)
    before = scene.world
    drop("Fair Sky", kind="World")
    assert drop("Gale Sky", kind="World") == scene.world and painted_sky(scene)
    remove_sky(scene)
    assert scene.world == before


def test_a_look_through_takes_the_whole_character_under_it(scene):
    drop("Opening", (9, 9, 9))
    assert not has_look_through(scene) and len(scene.objects) == 3
    rig = add_mannequin(scene.collection, outfit=["hat"])
    rig.location.x = 5
    top = scene.ray_cast(bpy.context.evaluated_depsgraph_get(), (5, 0, 3), (0, 0, -1))[1]
    drop("Opening", top)
    assert look_handle(scene).parent == rig


@pytest.mark.parametrize("is_packed", [False, True])
def test_a_linked_or_packed_drop_ends_as_an_appended_one(scene, is_packed):
    with bpy.data.libraries.load(str(LIBRARY), link=True, pack=is_packed) as (_, wanted):
        wanted.objects = ["Fire"]
    scene.collection.objects.link(wanted.objects[0])
    after_drop()
    assert lamp_of(scene.objects["Fire"]).name in scene.objects
    assert styled_node(scene.objects["Fire"].active_material).node_tree.is_editable
    assert not bpy.data.libraries
    assert not [each for each in bpy.data.all_ids if each.asset_data]


def test_every_asset_in_the_zip_is_cc0_as_the_manifest_says():
    for path in FOLDER.parent.rglob("*.blend"):
        with bpy.data.libraries.load(str(path), link=True, assets_only=True) as (offered, wanted):
            for kind in ("objects", "materials", "worlds", "node_groups"):
                setattr(wanted, kind, list(getattr(offered, kind)))
    assets = [each for each in bpy.data.all_ids if each.asset_data]
    assert len(assets) > 60 and {each.asset_data.license for each in assets} == {"CC0-1.0"}
    manifest = tomllib.loads((FOLDER.parents[1] / "blender_manifest.toml").read_text("utf-8"))
    assert manifest["license"] == ["SPDX:GPL-3.0-or-later", "SPDX:CC0-1.0"]
