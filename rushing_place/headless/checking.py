"""The check before rendering, in the command's words."""

from contextlib import AbstractContextManager

import bpy
from bpy.types import Scene

from ..errors import UserError
from ..messages import note
from ..scene.compositing.layers import shown_layer
from ..scene.film.check import (
    Problem,
    find_notes,
    find_problems,
    fix_colour,
    has_camera,
)
from ..scene.film.simulation_baking import bake_simulations

MOST_NAMED = 3
MOST_NOTED = 5


def problems_of(scene: Scene, allow_scripts: bool, with_sound: bool = True) -> list[Problem]:
    found = find_problems(scene, with_sound)
    return [each for each in found if each.kind != "driver" or not allow_scripts]


def fix_problems(scene: Scene, problems: list[Problem]) -> None:
    fixable = [each for each in problems if each.is_fixable]
    if unbaked := [each.subject for each in fixable if each.kind == "simulation"]:
        note(f"Baking {', '.join(unbaked)}.")
        for change in bake_simulations(scene):
            note(change)
    if changed := [each.subject for each in fixable if each.kind == "colour"]:
        note(f"Putting back {', '.join(changed)}.")
        fix_colour(scene)


def refuse_problems(problems: list[Problem], anyway: bool) -> None:
    if anyway:
        for problem in problems:
            note(problem.text)
    elif problems:
        named, more = problems[:MOST_NAMED], len(problems) - MOST_NAMED
        words = [each.text for each in named]
        words += [f"`rushing-place check` names {more} more."] * (more > 0)
        remedies = dict.fromkeys(remedy(each, has_anyway=True) for each in named)
        raise UserError(" ".join([*words, *remedies]))


def note_trial_problems(scene: Scene) -> None:
    """A trial is still of use with a texture missing, or a simulation at rest."""
    problems = find_problems(scene, with_sound=False)
    found = [each for each in problems if each.kind in ("file", "gap", "simulation")]
    for each in found[:MOST_NOTED]:
        note(each.text)
    if len(found) > MOST_NOTED:
        note(f"`rushing-place check` names {len(found) - MOST_NOTED} more.")


def note_misreadings(scene: Scene) -> None:
    found = find_notes(scene)
    for each in found[:MOST_NOTED]:
        note(each.text)
    if others := [repr(each.subject) for each in found[MOST_NOTED:]]:
        note(f"Marks, lines or shadows can also be out of place at {', '.join(others)}.")


def remedy(problem: Problem, *, has_anyway: bool = False) -> str:
    """`check` has no --anyway, unlike the commands that render."""
    if problem.is_fixable:
        option = "--fix" if has_anyway else "--fix COPY.blend"
        return f"Fix it in the sidebar's Film panel, or add {option}."
    or_anyway = ", or add --anyway" if has_anyway else ""
    return {
        "file": f"Use Find Files in the sidebar's Film panel{or_anyway}.",
        "gap": f"Supply what is lacking{or_anyway}.",
        "stale": "Bake it again.",
        "simulation": f"Bake it in Blender{or_anyway}.",
        "driver": "If you trust this file, add --allow-scripts.",
        "layer": f"Tick it in the View Layer properties{or_anyway}.",
        "camera": camera_remedy(),
        "strips": "Untick Sequencer under Output > Post Processing, or add a scene strip.",
    }[problem.kind]


def camera_remedy() -> str:
    filmed = ", ".join(each.name for each in bpy.data.scenes if has_camera(each))
    return f"--scene takes these, which have one: {filmed}." if filmed else "Add one in Blender."


def scene_context(scene: Scene) -> AbstractContextManager[None]:
    """Operators bake, mix and render the context's scene, whichever they are given."""
    return bpy.context.temp_override(scene=scene, view_layer=shown_layer(scene))
