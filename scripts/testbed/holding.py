"""Rendering a moving shot under looks, and measuring its marks against its true motion."""

import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Object, Scene

from rushing_place.backends.compositor.openings import Kind
from rushing_place.blender.images import image_pixels
from rushing_place.blender.originals import changed
from rushing_place.effects.look import Look, Step
from rushing_place.effects.presets import load_look
from rushing_place.effects.toning import TonedEffect
from rushing_place.scene.compositing.needs import needs_of
from rushing_place.scene.look import remove_look

from .rendering import new_tree, render, set_engine
from .saved_passes import saved_frame
from .slide import Array, mark_spacing, slide, tone_error, warped


class Truth(NamedTuple):
    """What Cycles says of one frame."""

    motion: Array  # in pixels, to where each pixel was in the frame before
    region: Array  # the pixels to measure, which were visible then too


class Holding(NamedTuple):
    slide: float
    tone_error: float
    spacing: float
    speed: float  # the median, in pixels a frame


def marks_of(preset: str, **changes: object) -> Look:
    """A preset's marks alone, with the picture's tone. All else would count as tone error."""
    marks = load_look(preset).steps[1]
    toning = {name: TonedEffect.parameters[name].default for name in TonedEffect.parameters}
    return Look.of(Step.of(marks.effect.name, **{**marks.values, **toning, **changes}))


def anchored_to(look: Look, anchor: str) -> Look:
    """With this anchor on every effect that has one."""
    names = [effect.name for effect in look.effects if "anchor" in effect.parameters]
    return look.with_settings(f"{name}.anchor={anchor}" for name in names)


def dither_dots(density: float = 190, anchor: str = "surface") -> Look:
    """Plain two-colour dots, for measuring how well a surface gives its rest position."""
    return Look.of(Step.of("dither", pattern="blue-noise", anchor=anchor, density=density))


def true_motion(scene: Scene, frame: int, figure: Object | None = None) -> Truth:
    """Over the figure if there is one, else over every surface."""
    return truth_between(motion_passes(scene, frame - 1), motion_passes(scene, frame), figure)


def motion_passes(scene: Scene, frame: int) -> Array:
    """Five channels: the step back to the frame before, the step back from the next, the object."""
    remove_look(scene)
    set_engine(scene, "CYCLES", 1)
    layer = scene.view_layers[0]
    layer.use_pass_vector = layer.use_pass_object_index = True
    for index, each in enumerate(scene.objects, start=1):
        each.pass_index = index
    scene.frame_set(frame)
    with ExitStack() as undo:
        for obj, needs in needs_of(scene.objects).items():
            if Kind.WINDOW in needs.kinds:  # It would leave specks in the truth.
                undo.enter_context(changed(obj, hide_render=True))
        return np.dstack([_rendered(scene, "Vector"), _rendered(scene, "Object Index")[..., 0]])


def truth_between(earlier: Array, later: Array, figure: Object | None = None) -> Truth:
    """A pixel was visible before if the place that it came from was heading for it."""
    motion, objects = later[..., :2], later[..., 4]
    gaps = [warped(earlier[..., 2 + axis], motion) - motion[..., axis] for axis in range(2)]
    same_object = np.abs(warped(earlier[..., 4], motion) - objects) < 0.01
    wanted = objects == figure.pass_index if figure else objects > 0
    return Truth(motion, wanted & same_object & (np.hypot(*gaps) < 1))


def stylised(scene: Scene, looks: Sequence[Look], frame: int) -> list[Array]:
    """The frame's tone, and then the paper that each look leaves."""
    with saved_frame(scene, frame) as saved:
        plain, *printed = (render(saved.replay(look))[..., :3] for look in (Look.of(), *looks))
    return [plain @ (0.299, 0.587, 0.114) / 255, *(each[..., 0] / 255 for each in printed)]


def compared(earlier: list[Array], later: list[Array], truth: Truth) -> list[Holding]:
    """One result for each look, from two frames as `stylised` gives them."""
    speed = float(np.median(np.hypot(truth.motion[..., 0], truth.motion[..., 1])[truth.region]))
    return [
        Holding(
            slide(before, after, *truth),
            tone_error(after, later[0], truth.region),
            mark_spacing(after, truth.region),
            speed,
        )
        for before, after in zip(earlier[1:], later[1:], strict=True)
    ]


def rig_motion(scene: Scene, frame: int, rig: Object) -> Truth:
    """Over all that hangs from a rig."""
    before, after = (motion_passes(scene, each) for each in (frame - 1, frame))
    motion, region = truth_between(before, after)
    figure = [each.pass_index for each in rig.children_recursive]
    return Truth(motion, region & np.isin(after[..., 4], figure))


def holding(scene: Scene, looks: Sequence[Look], frame: int, truth: Truth) -> list[Holding]:
    """From the frame before to this one, in the scene's engine."""
    return compared(stylised(scene, looks, frame - 1), stylised(scene, looks, frame), truth)


def stroke_error(
    scene: Scene, looks: Sequence[Look], frame: int, truth: Truth, subject: Object | None = None
) -> list[float]:
    """For each look, the mean gap in 8-bit steps between a frame and the one before it, warped."""
    frames = []
    for each in (frame - 1, frame):
        with saved_frame(scene, each, subject) as saved:
            frames.append([render(saved.replay(look))[..., :3] for look in looks])
    return [
        float(
            np.mean(
                [
                    np.abs(warped(earlier[..., c], truth.motion) - later[..., c])[truth.region]
                    for c in range(3)
                ]
            )
        )
        for earlier, later in zip(*frames, strict=True)
    ]


def _rendered(scene: Scene, name: str) -> Array:
    tree, output = new_tree(scene)
    tree.links.new(tree.nodes.new("CompositorNodeRLayers").outputs[name], output)
    settings = scene.render.image_settings
    settings.file_format, settings.color_depth = "OPEN_EXR", "32"
    settings.color_mode = "RGBA"
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = str(Path(folder, "passes.exr"))
        bpy.ops.render.render(write_still=True)
        pixels = image_pixels(Path(scene.render.filepath))
    settings.file_format, settings.color_depth = "PNG", "8"
    bpy.data.node_groups.remove(tree)
    return pixels
