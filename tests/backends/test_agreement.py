"""One definition, one picture. Effects, their options and presets are found, not listed."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from rushing_place.backends.cpu import Stylizer
from rushing_place.effects import all_effects
from rushing_place.effects.look import Look, Step
from rushing_place.effects.marks import MarkEffect
from rushing_place.effects.masking import MaskedEffect
from rushing_place.effects.parameters import Choice, Toggle
from rushing_place.effects.presets import load_look, save_look, shipped_looks
from scripts.testbed.traced import traced_frame

TEXTURE = str(Path(__file__).parents[2] / "docs/images/sidebar.png")
STRIP = str(Path(__file__).parents[2] / "docs/images/swatch-strip.png")


def other_options(parameter, shipped):
    options = parameter.options if isinstance(parameter, Choice) else ()
    options = (False, True) if isinstance(parameter, Toggle) else options
    return [option for option in options if option not in (parameter.default, *shipped)]


def own_options(effect):
    """Those of the base classes are tried on one effect for each way that they are used."""
    inherited = set()
    if effect.name not in ("dither", "painterly"):  # the two ways of blending
        inherited |= set(MaskedEffect.parameters)
    if effect.name != "halftone" and issubclass(effect, MarkEffect):
        inherited |= (
            set(MarkEffect.parameters) - set(MaskedEffect.parameters) - {"anchor", "smooth"}
        )
    inherited |= {"screen_2", "screen_3", "screen_4"}  # Every plate runs the same code.
    if effect.name in ("wash", "retrace", "dry_strokes"):
        inherited.add("anchor")  # They take their places as paper does.
    return {name: each for name, each in effect.parameters.items() if name not in inherited}


def branches(look):
    """What its menus choose. The last of such presets stands for them all."""
    menus = (step.values[name] for step in look.steps for name in step.effect.switches())
    return look.effects, tuple(each for each in menus if not isinstance(each, float))


def reproduction(look):
    """Of a print or a medium, only what is its own. Other presets try the rest."""
    steps = [step for step in look.steps if step.effect.name in ("print", "palette", "ben_day")]
    if any(effect.name in ("wash", "dry_strokes") for effect in look.effects):
        steps = [step for step in look.steps if step.effect.name != "outline"]
    return Look.of(*steps) if steps else look


def every_look():
    # Presets that take the same branches run the same code.
    by_branches = {branches(look): name for name in shipped_looks() for look in [load_look(name)]}
    looks = {name: reproduction(load_look(name)) for name in by_branches.values()}
    # Options that do not meet can share a look, which saves compiling one for each.
    plain = {"inks": 2, "density": 40, "misregistration": 0, "uneven_ink": 0, "roughness": 0}
    plain |= {"screen_3": "flat", "screen_4": "flat"}
    looks["print-on-surface"] = Look.of(
        Step.of("print", anchor="surface", screen_1="lines", screen_2="grain", **plain),
        Step.of("ben_day", anchor="surface", density=30, smooth=False),
    )
    plain |= {"clear_paper": True}
    looks["print-on-camera"] = Look.of(
        Step.of(
            "print", anchor="camera", screen_1="flat", smooth=False, tone_scale="linear", **plain
        ),
        Step.of("ben_day", anchor="camera", density=30),
    )
    steps = [step for look in looks.values() for step in look.steps]
    for effect in all_effects().values():
        for name, parameter in own_options(effect).items():
            needed = {other: allowed[0] for other, allowed in parameter.when.items()}
            shipped = {step.values[name] for step in steps if step.effect is effect}
            for option in other_options(parameter, shipped) if name != "enabled" else ():
                step = Step.of(effect.name, **needed, **{name: option})
                looks[f"{effect.name}-{name}-{option}"] = Look.of(step)
    # Numbers that turn work on, and that no preset raises.
    looks["more-work"] = Look.of(
        Step.of("flat_colour", highlight=0.5, highlight_stops=0.6),
        Step.of("outline", smooth=True, width=8, materials=1, shadows=1),
    )
    looks["stack"] = Look.of(
        Step.of("levels", black=0.1, white=0.9, middle=0.4),
        Step.of("hatching", enabled=False),
        Step.of("two_tone"),
        Step.of("dither", ink="#301060", paper="#ffe9c0", density=60, dot_size=0.7),
        Step.of("outline", width=15, margin=4),
    )
    looks["boil"] = Look.of(
        Step.of("halftone", boil=0.6, density=40), Step.of("outline", smooth=True, boil=1, width=8)
    )
    looks["own-texture"] = Look.of(Step.of("painterly", anchor="screen", stroke_texture=TEXTURE))
    looks["small-canvas"] = load_look("painterly").with_settings(["painterly.stroke_scale=100"])
    looks["own-paper"] = Look.of(Step.of("paper", scan=TEXTURE, catch=0.5))
    looks["own-strip"] = Look.of(Step.of("swatches", strip=STRIP))
    # Blender's side takes what follows the "@" as a layer of the last effect.
    looks["halftone@marks"] = Look.of(Step.of("halftone", masked=True)).showing(1, "marks")
    looks["outline@lines"] = Look.of(Step.of("outline", width=8)).showing(1, "lines")
    return looks


LOOKS = every_look()
INPUTS = traced_frame(481, 271) | {"pixel_aspect": 1.25}
# Other systems have one graphics back end, or may lack a driver for the second.
BACKENDS = ["compositor", *(["opengl", "vulkan"] if sys.platform == "linux" else ["default"])]
# A shader holds all of its effect's options, and Vulkan's software driver is slow to compile one.
ON_VULKAN = ["stack", "own-texture"]
CASES = [(each, name) for each in BACKENDS for name in (ON_VULKAN if each == "vulkan" else LOOKS)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("agreement")
    np.savez(made / "inputs.npz", **INPUTS)
    for name, look in LOOKS.items():
        save_look(look, made / f"{name}.toml")
    return made


@cache
def stylize_all(backend, folder, profile):
    script = Path(__file__).with_name("stylize_in_blender.py")
    names = ",".join(name for each, name in CASES if each == backend)
    arguments = map(str, [profile.package.parent, backend, folder, names])
    command = profile.blender.script_command(script, *arguments)
    if backend == "vulkan":
        if profile.blender.program is None:
            pytest.skip("the bpy module cannot be told to use Vulkan")
        command[1:1] = ["--gpu-backend", "vulkan"]
    return subprocess.run(command, env=profile.environment()).returncode


@pytest.mark.parametrize(("backend", "name"), CASES)
def test_numba_agrees_with(backend, name, folder, profile):
    assert stylize_all(backend, folder, profile) == 0
    ours, theirs = Stylizer(LOOKS[name])(INPUTS), np.load(folder / f"{name}.{backend}.npy")
    differs = (np.abs(ours.astype(int) - theirs) > 2).any(axis=2)
    # On clear paper, the drawing is all in the alpha.
    drawing = ours[INPUTS["image"][..., 3] == 255, 3 * LOOKS[name].has_clear_paper()]
    assert len(np.unique(drawing)) > 1
    if any(effect.name == "painterly" for effect in LOOKS[name].effects):
        # Its weights are so steep that rounding moves a few pixels far, so PSNR is the measure.
        # 6 dB over the promised 40 makes the promise hold between any two of them.
        assert np.mean((ours - theirs.astype(float)) ** 2) < 255**2 / 10**4.6
        return
    # Half the promised 0.1%, so that the promise holds between any two of them.
    if differs.mean() > 0.0005:
        marked = np.where(differs[..., None], (255, 0, 0, 255), ours // 2 | 64).astype(np.uint8)
        Image.fromarray(np.vstack([ours, theirs, marked])).save(folder / f"{name}.{backend}.png")
        pytest.fail(f"{differs.mean():.3%} differ: see {folder}/{name}.{backend}.png")
