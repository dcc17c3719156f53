"""The check before rendering: what would go wrong on a farm, and the fixes that need no artist."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from bpy.types import ID, NodeTree, Scene

from ..compositing.misreadings import idle_layers, misreadings
from ..look import disturbances, fix_disturbances, has_look
from ..sight.shortfalls import shadow_shortfalls
from .drivers import scripted_drivers
from .files import files_read
from .reach import possibly_used, really_used
from .sequencer import rendered_strips, strip_files
from .sequences import missing_frames
from .simulations import simulations_in
from .stale_bakes import stale_bakes

Kind = Literal[
    "file",
    "gap",
    "simulation",
    "stale",
    "driver",
    "colour",
    "layer",
    "passes",
    "shadow",
    "camera",
    "strips",
]


class Problem(NamedTuple):
    kind: Kind
    subject: str
    """A word or two, for a narrow list."""
    text: str
    is_fixable: bool = False
    """By `fix_colour` or `bake_simulations`."""


def find_problems(scene: Scene, with_sound: bool = True) -> list[Problem]:
    used = really_used(scene)
    return [
        *_no_camera(scene, used),
        *missing_files(scene, with_sound),
        *_gaps(scene, used, within=True),
        *_unbaked(used),
        *_scripted(used),
        *changed_colour(scene),
        *(Problem("layer", *each) for each in idle_layers(scene)),
    ]


def find_stale(scene: Scene, *, simulates: bool) -> list[Problem]:
    """Bakes that are out of date, and sequences that end too soon.

    An artist may want a bake as it is, or have hidden the picture by then, so these stop no render.
    """
    used = really_used(scene)
    bakes = [Problem("stale", *each) for each in stale_bakes(scene, used, simulates=simulates)]
    return [*bakes, *_gaps(scene, used, within=False)]


def strip_problems(scene: Scene) -> list[Problem]:
    """These spoil Blender's own render, and so Render Film. The command leaves strips out."""
    lost: dict[str, Path] = {}
    for strip, path in strip_files(scene):
        if not path.exists():
            lost.setdefault(strip.name, path)
    problems = [
        Problem("file", path.name, f"The strip {name!r} reads {path}, which is missing.")
        for name, path in lost.items()
    ]
    strips = rendered_strips(scene)
    # With a scene strip, or with no camera, it is an edit on purpose.
    if strips and has_camera(scene) and all(each.type != "SCENE" for each in strips):
        text = f"The sequencer's strips, such as {strips[0].name!r}, replace the camera's picture."
        problems.append(Problem("strips", strips[0].name, text))
    return problems


def find_notes(scene: Scene) -> list[Problem]:
    """What flaws the picture in the same way everywhere, and so stops no render."""
    shadows = [Problem("shadow", *each) for each in shadow_shortfalls(scene)]
    return [*(Problem("passes", *each) for each in misreadings(scene)), *shadows]


def missing_files(scene: Scene, with_sound: bool) -> list[Problem]:
    # What a missing library held is unknown, so it counts wherever the scene refers to it.
    linked = {block for block in possibly_used(scene) if block.is_missing}
    used = really_used(scene) | linked
    lost = {
        path: block
        for block, paths in files_read(used if with_sound else _seen(used)).items()
        for path in paths
        if not path.exists()
    }
    problems = []
    for path, block in sorted(lost.items()):
        verb = "links" if block.id_type == "LIBRARY" else "reads"
        problems.append(Problem("file", path.name, f"The shot {verb} {path}, which is missing."))
    for block in sorted(linked, key=lambda each: each.name_full):
        if block.library not in lost.values():
            text = f"The shot links {block.name!r}, which {block.library.filepath} no longer has."
            problems.append(Problem("file", block.name, text))
    return problems


def has_camera(scene: Scene) -> bool:
    """If none is active, Blender takes any."""
    is_chosen = scene.camera or any(marker.camera for marker in scene.timeline_markers)
    return bool(is_chosen) or any(each.type == "CAMERA" for each in scene.objects)


def changed_colour(scene: Scene) -> list[Problem]:
    harm = "was changed under the look, so its ink would be wrong."
    names = disturbances(scene) if has_look(scene) else []
    return [Problem("colour", name, f"{name} {harm}", is_fixable=True) for name in names]


def fix_colour(scene: Scene) -> None:
    if changed_colour(scene):
        fix_disturbances(scene)


def picture_files(scene: Scene) -> list[tuple[str, Path]]:
    """Every file that could alter a frame, with a name that is the same on any machine."""
    used = _seen(possibly_used(scene))
    readers = [*files_read(used).items()]
    readers += [(each.owner, each.files()) for each in simulations_in(used) if each.is_baked()]
    return [(f"{block.name}/{path.name}", path) for block, paths in readers for path in paths]


def _no_camera(scene: Scene, used: Collection[ID]) -> Iterator[Problem]:
    """Blender needs none for strips, or for a compositor that reads no layer of this scene."""
    nodes = (node for block in used if isinstance(block, NodeTree) for node in block.nodes)
    is_read = any(e.type == "R_LAYERS" and not e.mute and e.scene in (None, scene) for e in nodes)
    is_composed = scene.render.use_compositing and scene.compositing_node_group and not is_read
    if not (has_camera(scene) or rendered_strips(scene) or is_composed):
        yield Problem("camera", scene.name, f"Scene {scene.name!r} has no camera.")


def _seen(used: set[ID]) -> set[ID]:
    """Without the sounds, which alter the picture only if nodes read them."""
    nodes = (node for block in used if isinstance(block, NodeTree) for node in block.nodes)
    if any(socket.type == "SOUND" for node in nodes for socket in node.inputs):
        return used
    return {block for block in used if block.id_type != "SOUND"}


def _gaps(scene: Scene, used: Collection[ID], *, within: bool) -> Iterator[Problem]:
    for image, (first, *others) in missing_frames(scene, used, within=within).items():
        more = f" and {len(others)} more" * bool(others)
        yield Problem("gap", first.name, f"The sequence {image.name!r} lacks {first}{more}.")


def _unbaked(used: Collection[ID]) -> Iterator[Problem]:
    for each in simulations_in(used):
        if not each.is_baked():
            owner = each.owner
            text = f"{each.kind} of {owner.name!r}: no bake was found"
            if owner.library:
                text += f", and it is linked from {owner.library.filepath}"
            yield Problem(
                "simulation", f"{owner.name}: {each.kind.lower()}", f"{text}.", each.can_bake()
            )


def _scripted(used: Collection[ID]) -> Iterator[Problem]:
    for block, curve in scripted_drivers(used):
        driver = f"Driver {curve.driver.expression!r} on {block.name!r} ({curve.data_path})"
        yield Problem("driver", block.name, f"{driver} needs scripts, which are off.")
