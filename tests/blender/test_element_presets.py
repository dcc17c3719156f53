"""Saving an element's values as a preset, and finding that again."""

import bpy
import pytest

from rushing_place.blender.inputs import declared, group_of, read_inputs, write_inputs
from rushing_place.scene.elements.look_through import look_through_values
from rushing_place.scene.elements.sky import painted_sky
from rushing_place.scene.surfaces.choosing import air_modifier
from rushing_place.ui.common.presets import Presets
from rushing_place.ui.elements.operators import ElementMenu
from rushing_place.ui.elements.presets import ELEMENTS, presets_for

ops = bpy.ops.rushing_place


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(Presets, "own_folder", lambda *_, **__: tmp_path / "own")
    return tmp_path / "own"


def active_cards(_scene):
    return air_modifier(bpy.context.object)


def menus_that_list(name):
    menus = ElementMenu.__subclasses__()
    listed = {menu.operator.bl_idname: presets_for(menu.groups) for menu in menus}
    return [key for key, presets in listed.items() if name in [each.name for each in presets]]


@pytest.mark.parametrize(
    ("adder", "preset", "holder_in"),
    [
        ("add_sky", "gale", painted_sky),
        ("add_light_shaft", "window", active_cards),
        ("add_soft_particles", "smoke", active_cards),
        ("add_look_through", "opening", look_through_values),
        ("add_look_through", "silhouette", look_through_values),
    ],
)
def test_a_saved_element_is_in_its_own_menu_and_comes_back_by_name(scene, adder, preset, holder_in):
    getattr(ops, adder)(preset=preset)
    holder = holder_in(scene)
    values, sockets = read_inputs(holder), declared(group_of(holder))
    number = next(name for name, value in values.items() if isinstance(value, float) and value)
    write_inputs(holder, {number: (values[number] + max(sockets[number].min_value, 0)) / 2})
    assert (edited := read_inputs(holder)) != values
    ops.save_element_preset(name="Brume à moi")

    bpy.ops.wm.read_homefile(use_factory_startup=True)
    assert menus_that_list("Brume à moi") == [f"rushing_place.{adder}"]
    assert not bpy.data.node_groups
    getattr(ops, adder)(preset="brume à moi")
    assert read_inputs(holder_in(bpy.context.scene)) == edited


def test_a_preset_is_replaced_only_when_asked_and_its_name_is_checked(scene, own_folder):
    ops.add_sky(preset="gale")
    ops.save_element_preset(name="Mine")
    first = (own_folder / "Mine.toml").read_text("utf-8")
    ops.add_sky(preset="fair")
    refusals = {
        "MINE": "already",
        "Mist": "shipped",
        "../a": "letters",
        "": "letters",
        "nul": "Windows",
    }
    for name, words in refusals.items():
        with pytest.raises(RuntimeError, match=words):
            ops.save_element_preset(name=name)
    assert [path.read_text("utf-8") for path in own_folder.iterdir()] == [first]
    ops.save_element_preset(name="Mine", replace=True)
    assert (own_folder / "Mine.toml").read_text("utf-8") != first
    with pytest.raises(RuntimeError, match="needs a preset with group = 'soft_particles'"):
        ops.add_soft_particles(preset="Mine")
    with pytest.raises(RuntimeError, match="Did you mean 'Mine'"):
        ops.add_sky(preset="Mne")


def test_the_active_cards_are_saved_unless_another_element_is_named():
    assert not ops.save_element_preset.poll()
    ops.add_sky()
    ops.add_look_through()
    with pytest.raises(RuntimeError, match="one of look_through, sky"):
        ops.save_element_preset(name="A")
    with pytest.raises(RuntimeError, match="Did you mean 'sky'"):
        ops.save_element_preset(name="A", element="skye")
    ops.add_soft_particles()
    ops.save_element_preset(name="A")
    ops.save_element_preset(name="B", element="sky")
    assert [ELEMENTS.find(name).group for name in "AB"] == ["soft_particles", "sky"]


def test_a_damaged_preset_is_listed_and_names_its_fault(own_folder):
    own_folder.mkdir()
    (own_folder / "broken.toml").write_text("format =")
    assert "rushing_place.add_sky" in menus_that_list("broken")
    with pytest.raises(RuntimeError, match="not valid TOML"):
        ops.add_sky(preset="broken")
