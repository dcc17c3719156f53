"""The base classes of all node groups. A group's name, key and description come from its class."""

import inspect
import re
from typing import ClassVar, TypeVar

from bpy.types import GeometryNodeTree, NodeTree, ShaderNodeTree
from nodebpy import TreeBuilder
from nodebpy.builder import CustomGeometryGroup, CustomShaderGroup, NodeGroupBuilder
from nodebpy.types import InputAny

from ..blender.names import RP_KEY

ShaderTree = TreeBuilder[ShaderNodeTree]
GeometryTree = TreeBuilder[GeometryNodeTree]

_TreeT = TypeVar("_TreeT", bound=NodeTree)


class Group(NodeGroupBuilder[_TreeT]):
    """Subclasses write `_build_group(tree)`. Calling one inside another tree adds its node.

    A subclass may list the types of its outputs in a class named `Outputs`, for mypy. The build
    fails if that list disagrees with the sockets that `_build_group` makes.
    """

    is_offered = False
    """Whether it gets a file in the library, and so is an asset that `scene.library` can load."""

    key: ClassVar[str]

    def __init_subclass__(cls) -> None:
        words = re.findall("[A-Z][a-z0-9]*", cls.__name__)
        cls.key = "_".join(words).lower()
        cls._name = " ".join(["RP", *words])
        super().__init_subclass__()

    def __init__(self, **inputs: InputAny | tuple[InputAny, ...]) -> None:
        super().__init__(**inputs)
        for name, kind in inspect.get_annotations(getattr(self, "Outputs", object)).items():
            if not isinstance(getattr(self.o, name), kind):
                raise TypeError(f"The output {name!r} of {self._name} is not a {kind.__name__}.")

    def _create_group(self) -> _TreeT:
        tree = super()._create_group()
        tree[RP_KEY] = f"nodes.{self.key}"
        tree.description = (inspect.getdoc(type(self)) or "").partition("\n")[0].removesuffix(".")
        tree.default_group_node_width = 200
        return tree


class ShaderGroup(Group[ShaderNodeTree], CustomShaderGroup):
    pass


class GeometryGroup(Group[GeometryNodeTree], CustomGeometryGroup):
    pass


class Modifier(GeometryGroup):
    is_offered = True
    _tree_properties = {"is_modifier": True}
