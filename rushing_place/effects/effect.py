"""What every effect is."""

import inspect
import re
from functools import cache
from typing import ClassVar

from ..errors import UserError, unknown
from ..pixel import Rgba, Scalar, lift, rgba, switch, vector
from ..pixel.graph import Node, inputs_of, switching_inputs
from .frame import FRAME_INPUTS, Frame
from .parameters import AnyParameter, Parameter, Setting, Toggle


class Effect:
    """One image operation. Subclasses declare parameters and write `picture`."""

    name: ClassVar[str]
    label: ClassVar[str]
    summary: ClassVar[str]
    parameters: ClassVar[dict[str, AnyParameter]]
    shown: ClassVar[str] = "image"
    """The output that it hands on as its picture."""
    plate_inks: ClassVar[dict[str, str]] = {}
    """For each layer that is a printing plate, the parameter that is its ink."""

    enabled = Toggle(True, tip="Turn off to let the picture through unchanged")

    def __init_subclass__(cls) -> None:
        cls.label = re.sub("(?<=[a-z])(?=[A-Z])", " ", cls.__name__)
        cls.name = cls.label.lower().replace(" ", "_")
        cls.summary = (inspect.getdoc(cls) or "").split("\n")[0].rstrip(".")
        declared = {
            name: getattr(cls, name)
            for owner in cls.__mro__
            for name, member in vars(owner).items()
            if isinstance(member, Parameter)
        }
        if shared := declared.keys() & FRAME_INPUTS:
            raise TypeError(f"{cls.name} names a parameter as a pass: {', '.join(shared)}")
        # The effect's own controls come first, and those in sections after the rest.
        cls.parameters = dict(sorted(declared.items(), key=lambda item: bool(item[1].section)))

    def picture(self, frame: Frame) -> Rgba:
        raise NotImplementedError

    def applied(self, frame: Frame) -> Rgba:
        return self.picture(frame)

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        """Further outputs, by name: how much of each pixel its lines or marks cover."""
        return {}

    def applied_layers(self, frame: Frame) -> dict[str, Scalar]:
        return self.layers(frame)

    def backing(self, frame: Frame) -> dict[str, Node]:
        """Further outputs that say what its layers lie on. `layering.py` names them."""
        return {}

    def outputs(self, frame: Frame) -> dict[str, Node]:
        """What the next effect receives, by the name of its frame input."""
        return {"image": switch(self.enabled, frame.image, self.applied(frame)).node}

    @classmethod
    @cache
    def graph(cls) -> dict[str, Node]:
        return cls().outputs(Frame())

    @classmethod
    @cache
    def layer_graph(cls) -> dict[str, Node]:
        effect = cls()
        layers = effect.applied_layers(Frame())
        return {name: switch(effect.enabled, lift(0), each).node for name, each in layers.items()}

    @classmethod
    @cache
    def whole_graph(cls) -> dict[str, Node]:
        """Every output of its node group."""
        return cls.graph() | cls.layer_graph() | cls().backing(Frame())

    @classmethod
    @cache
    def showing(cls, layer: str) -> type["Effect"]:
        """The same effect with one of its layers, as grey, in place of its picture."""
        if layer not in cls.layer_graph():
            raise unknown(f"{cls.name} layer", layer, cls.layer_graph())
        grey = rgba(vector(1, 1, 1) * Scalar(cls.layer_graph()[layer]), Frame().image.alpha)
        outputs = {"outputs": lambda *_: {"image": grey.node}, "shown": layer}
        return type(cls.__name__, (cls,), outputs)

    @classmethod
    def frame_inputs(cls) -> list[str]:
        used = inputs_of(cls.whole_graph().values())
        return [name for name in FRAME_INPUTS if name in used]

    @classmethod
    @cache
    def switches(cls) -> list[str]:
        """The parameters that decide what is computed, and so which passes are read."""
        found = switching_inputs(cls.whole_graph().values())
        return [name for name in cls.parameters if name in found]

    @classmethod
    def defaults(cls) -> dict[str, Setting]:
        return {name: parameter.default for name, parameter in cls.parameters.items()}

    @classmethod
    def checked(cls, name: str, value: object, *, typed: bool = False) -> Setting:
        """A value for one parameter in its stored form. `typed` values are command-line text."""
        if name not in cls.parameters:
            raise unknown(f"{cls.name} parameter", name, cls.parameters)
        parameter = cls.parameters[name]
        try:
            return parameter.parsed(str(value)) if typed else parameter.checked(value)
        except UserError as error:
            raise UserError(f"{cls.name}.{name} {error}.") from None
