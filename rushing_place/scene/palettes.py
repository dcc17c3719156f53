"""Setting the colours of a look's palette. They live in its sockets, so no file is needed later."""

from collections.abc import Container, Sequence
from pathlib import Path

from bpy.types import Scene

from ..blender.images import image_pixels
from ..blender.keyframes import Channel, animation_digest, is_animated
from ..blender.scratch import scratch_data
from ..effects.fitting import spread_over
from ..effects.look import Step
from ..effects.palette import Palette
from ..effects.palettes.choosing import fitted_palette, palette_index, palette_values
from ..effects.palettes.files import read_palette, typed_palette
from ..effects.palettes.fitting import fitted_colours
from ..effects.parameters import Setting
from ..errors import UserError
from .compositing.sampling import Sampler
from .compositing.stack import add_effect, effect_nodes
from .look import change_values, read_look


def set_palette(scene: Scene, colours: str | Sequence[str], index: int | None = None) -> list[str]:
    """Give codes such as "#1a2b3c" to the palette at this position, or else to the last one.

    A look that has no palette gets one at its end.
    """
    codes = typed_palette(colours if isinstance(colours, str) else " ".join(map(str, colours)))
    _write(scene, _position(scene, index), palette_values(codes))
    return codes


def load_palette(scene: Scene, path: str | Path, index: int | None = None) -> list[str]:
    """The same, from a palette's file or a picture of swatches."""
    return set_palette(scene, read_palette(Path(path), image_pixels), index)


def fit_palette(scene: Scene, count: int | None = None, index: int | None = None) -> list[str]:
    """The same, from what the effects above it make of a few frames of the shot."""
    codes = propose_palette(scene, count, index)
    take_palette(scene, codes, index)
    return codes


def propose_palette(scene: Scene, count: int | None = None, index: int | None = None) -> list[str]:
    """The slow half of a fit, which changes nothing."""
    steps, index = read_look(scene).steps, _position(scene, index)
    own = Palette.colours.default if index is None else steps[index].values["colours"]
    wanted = int(Palette.checked("colours", own if count is None else count))
    frames = range(scene.frame_start, scene.frame_end + 1)
    with scratch_data():
        sampler = Sampler(scene, kept=len(steps) if index is None else index)
        samples = [sampler.picture_at(frames[each]) for each in spread_over(len(frames))]
    return fitted_colours(samples, wanted)


def take_palette(scene: Scene, codes: Sequence[str], index: int | None = None) -> None:
    index = _position(scene, index)
    _write(scene, index, _unless_keyed(scene, index, fitted_palette(codes), palette_values(codes)))


def palette_digest(scene: Scene, index: int | None = None) -> list[str]:
    """It changes with the colours that a fit would replace, or with their animation."""
    if (index := _position(scene, index)) is None:
        return []
    inputs = effect_nodes(scene)[index].inputs
    labels = (each.label for name, each in Palette.parameters.items() if name.startswith("colour"))
    return [animation_digest(Channel.of(inputs[label])) for label in labels if label in inputs]


def _unless_keyed(
    scene: Scene, index: int | None, values: dict[str, Setting], asked_for: Container[str]
) -> dict[str, Setting]:
    """Values that only go along with the colours leave the user's animation alone."""
    if index is None:
        return values
    sockets = effect_nodes(scene)[index].inputs
    return {
        name: value
        for name, value in values.items()
        if name in asked_for or not is_animated(sockets[Palette.parameters[name].label])
    }


def _position(scene: Scene, index: int | None) -> int | None:
    look = read_look(scene)
    if scene.library:
        raise UserError(f"The scene {scene.name!r} is linked. Change its look in its own file.")
    if index is not None and (index < 0 or look.effects[index : index + 1] != (Palette,)):
        raise UserError(f"The look has no palette at position {index}.")
    return palette_index(look) if index is None else index


def _write(scene: Scene, index: int | None, values: dict[str, Setting]) -> None:
    if index is None:
        add_effect(scene, Step.of("palette", **values))
    else:
        change_values(scene, index, values)
