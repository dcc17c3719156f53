from pathlib import Path

import bpy
import bpy.utils.previews
import numpy as np
import pytest

import rushing_place
from rushing_place.blender.images import image_pixels
from rushing_place.effects import all_effects
from rushing_place.effects.presets import shipped_looks
from rushing_place.scene.compositing.stack import effect_nodes
from rushing_place.scene.look import (
    change_settings,
    disturbances,
    exposure_socket,
    has_look,
    read_look,
)
from rushing_place.ui import OPERATORS
from rushing_place.ui.common.presets import Presets
from rushing_place.ui.look.operators import LookEdit, ViewportSwitch
from rushing_place.ui.look.presets import LOOKS, PLAIN_PICTURE, picture_of

ops = bpy.ops.rushing_place
real_folder = LOOKS.own_folder()
HALFTONE = 'format = 1\nname = "{}"\n[[effect]]\ntype = "halftone"\ndensity = 33\n'


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Runs share one profile, so each test keeps its presets apart."""
    monkeypatch.setattr(Presets, "own_folder", lambda *_, **__: tmp_path / "own")
    return tmp_path / "own"


def effects(scene):
    return [step.effect.name for step in read_look(scene).steps]


def own_names():
    return [preset.name for preset in LOOKS.presets() if preset.is_own]


def pixels(path):
    image = bpy.data.images.load(str(path))
    found = np.array(image.pixels[:]).reshape(*image.size[::-1], 4)[..., :3]
    bpy.data.images.remove(image)
    return np.rint(found * 255).astype(int)


def colours(path):
    return set(map(tuple, pixels(path).reshape(-1, 3).tolist()))


def make_tiny(scene):
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = 1, False
    scene.render.resolution_x, scene.render.resolution_y = 48, 32


def test_a_look_is_applied_by_name_by_path_or_in_the_picker_and_removed(scene, tmp_path):
    ops.apply_look(preset="two-tone")
    assert effects(scene) == ["levels", "two_tone"]
    (tmp_path / "mé 網.toml").write_text(HALFTONE.format("Mine"))
    ops.apply_look(preset=str(tmp_path / "mé 網.toml"))
    assert read_look(scene).steps[1].values["density"] == 33
    bpy.context.window_manager.rushing_place_preset = "one-bit"
    assert "dither" in effects(scene)
    assert bpy.context.window_manager.rushing_place_preset == "one-bit"
    ops.remove_look()
    assert not has_look(scene) and scene.view_settings.view_transform == "AgX"


@pytest.mark.parametrize(
    ("operator", "options", "cause"),
    [
        ("apply_look", {"preset": "halfton"}, "Did you mean 'halftone'"),
        ("apply_look", {"preset": "absent.toml"}, "Cannot read"),
        ("load_preset", {"filepath": __file__}, "not valid TOML"),
        ("add_effect", {"effect": "outlin"}, "Did you mean 'outline'"),
        ("remove_effect", {"index": 0}, "Levels always comes first"),
        ("move_effect", {"index": 1, "to": 9}, "no effect at position 9"),
        ("save_preset", {"name": " "}, "Give the preset a name"),
        ("save_preset", {"name": "HALFTONE"}, "is a shipped preset"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(scene, operator, options, cause):
    ops.apply_look()
    before = read_look(scene)
    with pytest.raises(RuntimeError, match=cause) as raised:
        getattr(ops, operator)(**options)
    assert len(str(raised.value).splitlines()) == 1
    assert read_look(scene) == before and own_names() == []


def test_the_stack_is_edited(scene):
    ops.apply_look(preset="rushing-place")
    ops.add_effect(effect="hatching")
    ops.move_effect(index=2, to=1)
    assert effects(scene) == ["levels", "hatching", "dither", "outline"]
    ops.remove_effect(index=2)
    assert effects(scene) == ["levels", "hatching", "outline"]


def test_every_number_colour_and_switch_takes_a_keyframe(scene):
    ops.apply_look(preset="two-tone")
    for name in all_effects():
        ops.add_effect(effect=name)
    sockets = [socket for node in effect_nodes(scene) for socket in node.inputs]
    for socket in [exposure_socket(scene), *sockets]:
        # Blender cannot animate a menu socket.
        assert socket.type == "MENU" or socket.keyframe_insert("default_value"), socket.name


@pytest.mark.parametrize("operator", OPERATORS, ids=lambda each: each.__name__)
def test_operators_have_tooltips_and_say_why_they_are_disabled(operator):
    call = getattr(ops, operator.bl_idname.partition(".")[2])
    declared = call.get_rna_type()
    offered = [each for each in declared.properties[1:] if not each.is_hidden]
    assert all(each.description for each in [declared, *offered])
    if not call.poll():
        assert operator.poll_message(bpy.context)
    if issubclass(operator, LookEdit | ViewportSwitch):
        with pytest.raises(RuntimeError, match=r"has no look"):
            call()


def test_shipped_presets_have_thumbnails_that_differ():
    pictures = [pixels(picture_of(preset)) for preset in LOOKS.presets()]
    plain = pixels(PLAIN_PICTURE)
    assert len({each.tobytes() for each in [plain, *pictures]}) == len(shipped_looks()) + 1
    assert all(each.shape == (256, 256, 3) and each.std() > 30 for each in pictures)


def test_saving_keeps_values_and_a_thumbnail_and_leaves_the_file_alone(scene, tmp_path):
    make_tiny(scene)
    ops.apply_look(preset="rushing-place")
    change_settings(scene, ["dither.ink=#102030", "dither.density=200"])
    bpy.ops.render.render()
    bpy.data.images["Render Result"].save_render(str(tmp_path / "before.png"))
    steps, blocks = read_look(scene).steps, {each: each.users for each in bpy.data.all_ids}

    ops.save_preset(name="Ночь")
    assert {each: each.users for each in bpy.data.all_ids} == blocks
    bpy.data.images["Render Result"].save_render(str(tmp_path / "after.png"))
    assert np.array_equal(pixels(tmp_path / "before.png"), pixels(tmp_path / "after.png"))
    assert colours(picture_of(LOOKS.presets()[-1])) == {(16, 32, 48), (255, 255, 255)}

    ops.remove_look()
    ops.apply_look(preset="ночь")
    assert read_look(scene).steps == steps


def test_any_name_stays_in_the_folder_and_replaces_only_when_asked(scene, tmp_path, own_folder):
    ops.apply_look(preset="halftone")
    names = ["../夜", "..:夜"]
    for name in names:
        ops.save_preset(name=name)
    assert own_names() == names
    assert {path.parent for path in tmp_path.rglob("*.*")} == {own_folder}

    change_settings(scene, ["halftone.density=50"])
    with pytest.raises(RuntimeError, match="already have"):
        ops.save_preset(name="../夜")
    assert LOOKS.find("../夜").steps != read_look(scene).steps
    ops.save_preset(name="../夜", replace=True)
    assert LOOKS.find("../夜").steps == read_look(scene).steps

    with pytest.raises(RuntimeError, match="no preset called"):
        ops.delete_preset(name="halftone")
    ops.delete_preset(name="../夜")
    assert own_names() == ["..:夜"] and len(list(own_folder.iterdir())) == 2


def test_a_loaded_file_joins_the_picker_once_and_displaces_nothing(scene, tmp_path):
    (tmp_path / "theirs.toml").write_text(HALFTONE.format("Halftone"), "utf-8-sig", newline="\r\n")
    for _ in range(2):
        ops.load_preset(filepath=str(tmp_path / "theirs.toml"))
    assert own_names() == ["Halftone 2"] == [read_look(scene).name]


def test_a_damaged_preset_is_listed_and_names_its_fault(own_folder):
    own_folder.mkdir()
    (own_folder / "broken.toml").write_text("format =")
    assert own_names() == ["broken"]
    with pytest.raises(RuntimeError, match="not valid TOML"):
        ops.apply_look(preset="broken")


def test_own_presets_outlive_an_update_of_the_extension():
    assert real_folder.parent == Path(bpy.utils.extension_path_user(rushing_place.__name__))


def test_the_film_waits_for_changed_colour_settings_to_be_fixed(scene, tmp_path):
    make_tiny(scene)
    scene.frame_end, scene.render.filepath = 2, f"{tmp_path}/"
    ops.apply_look(preset="one-bit")
    assert disturbances(scene) == []
    scene.view_settings.keyframe_insert("exposure")
    scene.view_settings.view_transform = "Filmic"
    assert disturbances(scene) == ["View Transform", "Exposure"]
    with pytest.raises(RuntimeError, match="Ink would be wrong"):
        ops.render_film()

    ops.fix_colour()
    ops.render_film()
    assert colours(tmp_path / "0002.png") == {(0, 0, 0), (255, 255, 255)}
    ops.remove_look()
    assert scene.view_settings.view_transform == "AgX"


def test_the_preview_gives_the_shading_back():
    [shading] = [a.spaces[0].shading for a in bpy.context.screen.areas if a.type == "VIEW_3D"]
    shading.type, shading.use_compositor = "WIREFRAME", "DISABLED"
    ops.apply_look()
    for finish in (ops.toggle_preview, ops.remove_look):
        ops.toggle_preview()
        assert (shading.type, shading.use_compositor) == ("MATERIAL", "ALWAYS")
        finish()
        assert (shading.type, shading.use_compositor) == ("WIREFRAME", "DISABLED")
        assert not shading.use_scene_lights


def test_the_two_previews_take_turns():
    [shading] = [a.spaces[0].shading for a in bpy.context.screen.areas if a.type == "VIEW_3D"]
    shading.use_compositor = "DISABLED"  # Blender 5.3 starts with it on.
    ops.apply_look()
    ops.toggle_preview()
    ops.toggle_live_preview()
    assert shading.rushing_place_live
    assert (shading.type, shading.use_compositor) == ("SOLID", "DISABLED")
    ops.toggle_preview()
    assert not shading.rushing_place_live


def test_disabling_leaves_nothing_behind():
    def traces():
        names = [*dir(bpy.types), *bpy.types.WindowManager.bl_rna.properties.keys(), *dir(ops)]
        names += bpy.types.View3DShading.bl_rna.properties.keys()
        names += [handler.__module__ for handler in bpy.app.handlers.depsgraph_update_post]
        return {name for name in names if "rushing_place" in name.lower() or name == "apply_look"}

    registered = traces()
    assert {"apply_look", "rushing_place_preset", "RUSHING_PLACE_PT_look"} <= registered
    for _ in range(3):
        bpy.ops.preferences.addon_disable(module=rushing_place.__name__)
        assert traces() == set() and not bpy.utils.previews._uuid_open
        bpy.ops.preferences.addon_enable(module=rushing_place.__name__)
        assert traces() == registered


@pytest.mark.skipif(not bpy.app.translations.locales, reason="The bpy module has no translations")
def test_a_thumbnail_is_the_same_under_a_translated_interface(own_folder):
    view = bpy.context.preferences.view
    ops.apply_look(preset="halftone")
    try:
        for view.language in ("en_US", "ja_JP"):
            view.use_translate_new_dataname = True
            ops.save_preset(name=view.language)
    finally:
        view.language = "en_US"
    english, japanese = map(image_pixels, sorted(own_folder.glob("*.png")))
    assert np.array_equal(english, japanese) and 0.2 < english[..., 0].mean() < 0.8
