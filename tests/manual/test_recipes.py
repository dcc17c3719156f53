"""The architecture page's recipes, added to a copy of the sources and built."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rushing_place.cli import extension
from rushing_place.effects import all_effects
from scripts import ROOT

PAGE = ROOT / "docs/development/architecture.md"
SHIPPED_EFFECTS = {"levels", "halftone"}
"""The others, and their looks, take most of a build's time and have no part in any recipe."""


def files_of(recipe):
    """The code under a heading, by the path on each block's first line."""
    section = PAGE.read_text("utf-8").split(f"### A new {recipe}\n")[1].split("\n### ")[0]
    blocks = re.findall(r"```\w+\n# (\S+)\n(.*?)```", section, re.DOTALL)
    assert len(blocks) == section.count("```") / 2 > 0
    return dict(blocks)


def leave_out_other_effects(copy):
    for look in (copy / "presets/looks").glob("*.toml"):
        if look.stem not in SHIPPED_EFFECTS:
            look.unlink()
    # Other modules import them, so their files stay, and only the search passes them by.
    listing, line = copy / "rushing_place/effects/__init__.py", "pkgutil.iter_modules(__path__)"
    others, text = sorted(all_effects().keys() - SHIPPED_EFFECTS), listing.read_text("utf-8")
    assert line in text
    listing.write_text(text.replace(line, f"{line} if found.name not in {others}"), "utf-8")


@pytest.fixture(scope="module")
def tried(blender, tmp_path_factory):
    """What recipes_in_blender.py found, in one build that has all the recipes."""
    copy = tmp_path_factory.mktemp("recipes")
    for folder in ("rushing_place", "presets"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("blender_manifest.toml", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    leave_out_other_effects(copy)
    recipes = files_of("effect") | files_of("pass") | files_of("material") | files_of("element")
    for path, code in recipes.items():
        with (copy / path).open("a", encoding="utf-8") as file:
            file.write(code)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(extension, "PACKAGE", copy / "rushing_place")
        profile = extension.installed_profile(blender)
    script = Path(__file__).with_name("recipes_in_blender.py")
    command = blender.script_command(script, str(copy))
    subprocess.run(command, env=profile.environment(), check=True, timeout=120)
    return json.loads((copy / "found.json").read_text())


def test_an_element_touches_only_its_own_folders_and_a_preset():
    others = [path for path in files_of("element") if "elements" not in Path(path).parts]
    assert others == ["presets/materials/halo.toml"]


def test_the_elements_operator_adds_a_ring_of_light_at_the_cursor(tried):
    assert tried["halo_location"] == [0, 0, 3]
    # Between radii of 0.8 and 1, in a square of side 2.
    assert tried["halo_share"] == pytest.approx(0.283, abs=0.02)


def test_other_features_treat_the_element_by_its_traits(tried):
    assert tried["restyled"] == tried["made_paintable"] == tried["exported"] == ["Cube"]


def test_the_element_is_in_the_asset_library(tried):
    assert "Halo" in tried["asset_objects"]


def test_the_material_keeps_the_objects_colour_and_has_no_shading(tried):
    [(red, green, blue)] = tried["flat_colours"]
    assert red > 200 and green == blue == 0


def test_a_pass_that_is_declared_once_reaches_effects_and_saved_files(tried):
    assert [path for path in files_of("pass") if "misted" not in path] == [
        "rushing_place/effects/passes/inputs.py"
    ]
    # A black wall, halfway through the mist.
    assert tried["misted_tones"] == pytest.approx([128], abs=1)
    assert "Mist" in tried["saved_layers"]


def test_the_effect_leaves_four_steps(tried):
    assert tried["posterised_tones"] == pytest.approx([0, 64, 128, 191], abs=1)
