"""The code on the manual's page of the Python API runs, and does what the page says."""

import importlib
import re

import bpy

from rushing_place.scene.canvas.box import mask_of
from rushing_place.scene.canvas.store import tile_count
from rushing_place.scene.cloth.baking import cloths_in
from rushing_place.scene.look import has_look
from rushing_place.scene.surfaces.shading import material_keys
from scripts import ROOT
from scripts.testbed.rendering import set_engine, set_size

PAGE = ROOT / "docs/reference/python.md"
PACKAGE = "bl_ext.user_default.rushing_place"


def test_the_page_runs_from_top_to_bottom(scene):
    set_engine(scene, "CYCLES", 1)
    set_size(scene, 64, 36)
    scene.frame_end = 1  # Fit Tones then renders one frame.
    text, made = PAGE.read_text("utf-8"), {}
    for block in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(compile(block, PAGE.name, "exec"), made)

    assert "levels.white" in made["fit"].values
    assert made["look"].steps[1].values["density"] == 60 and not has_look(scene)
    assert made["values"]["count"] == 5
    assert made["tree"].type == "CURVE" and tile_count(mask_of(made["canvas"])) > 0
    found = [material_keys(made[name]) for name in ("water", "fire", "stain", "gem")]
    assert found == [{"water"}, {"fire"}, {"blood"}, {"item_glow"}]
    assert scene.world == made["world"]
    assert isinstance(made["late"].data, bpy.types.Armature) and cloths_in(scene)

    # Its prose names more functions, by the modules that its code imports.
    modules = made | vars(made["elements"])
    modules["presets"] = importlib.import_module(f"{PACKAGE}.effects.presets")
    prose = re.sub(r"```.*?```", "", text, flags=re.DOTALL)
    named = re.findall(r"`(?:effects\.)?([a-z_]+)\.([a-z_]+)[`(]", prose)
    assert len(named) > 10
    assert [name for module, name in named if not hasattr(modules[module], name)] == []
