import bpy
import numpy as np
import pytest

from rushing_place.blender.keyframes import is_animated
from rushing_place.effects.presets import load_look
from rushing_place.errors import UserError
from rushing_place.scene.compositing.stack import effect_nodes
from rushing_place.scene.look import apply_look, read_look
from rushing_place.scene.palettes import fit_palette, load_palette, set_palette
from scripts.testbed.rendering import render, save_picture, set_engine, set_size

CODES = ["#101828", "#7a3f5c", "#e8c890"]


def codes_in(pixels):
    return {
        "#" + each.tobytes().hex() for each in np.unique(pixels[..., :3].reshape(-1, 3), axis=0)
    }


@pytest.fixture
def small(scene):
    set_engine(scene, "CYCLES", 1)
    set_size(scene, 96, 54)
    scene.frame_end = 1
    return scene


def test_a_loaded_palette_ends_the_look_and_needs_its_file_no_more(small, tmp_path):
    path = tmp_path / "swatches.png"
    save_picture(np.array([[[*bytes.fromhex(code[1:]), 255] for code in CODES]]), path)
    apply_look(small, load_look("anime"))
    images = set(bpy.data.images)
    assert bpy.ops.rushing_place.load_palette(filepath=str(path)) == {"FINISHED"}
    assert {each for each in set(bpy.data.images) - images if each.filepath} == set()
    path.unlink()
    assert read_look(small).effects[-1].name == "palette"
    assert codes_in(render(small)) == set(CODES)


def test_a_bad_palette_changes_nothing(small, tmp_path):
    apply_look(small, look := load_look("handheld"))
    (tmp_path / "bad.png").write_bytes(b"not a picture")
    with pytest.raises(UserError, match=r"bad\.png.*damaged"):
        load_palette(small, tmp_path / "bad.png")
    with pytest.raises(UserError, match="no palette at position 1"):
        set_palette(small, CODES, 1)
    with pytest.raises(UserError, match="from 2 to 16"):
        fit_palette(small, 17)
    with pytest.raises(RuntimeError, match="'red' is not a colour"):
        bpy.ops.rushing_place.type_palette(colours="#000000, red")
    assert read_look(small) == look


def test_a_fit_takes_its_colours_from_the_effects_above(small):
    apply_look(small, load_look("handheld"))
    material = small.objects["Cube"].active_material
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = 0, 0.1, 0.9, 1
    scenes = set(bpy.data.scenes)
    [contrast] = (n.inputs["Contrast"] for n in effect_nodes(small) if "Contrast" in n.inputs)
    contrast.keyframe_insert("default_value")
    codes = fit_palette(small)
    assert is_animated(contrast)
    assert len(codes) == 4 and set(bpy.data.scenes) == scenes
    # Flat colour is far more vivid than the cube under the factory's lamp and AgX.
    assert any(blue > red + 150 for red, _, blue in (bytes.fromhex(each[1:]) for each in codes))
    assert codes_in(render(small)) == set(codes)
