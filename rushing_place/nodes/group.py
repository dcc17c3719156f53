"""What every group shares: its name, key and description come from its class."""

import inspect
import re
from typing import Any

from nodebpy.builder import CustomGeometryGroup, CustomShaderGroup

from ..blender.names import RP_KEY


class Group:
    """Subclasses write `_build_group(tree)`. Calling one inside another tree adds its node."""

    is_offered = False
    """Whether it gets a file in the library, and so is an asset that `scene.library` can load."""

    key: str

    def __init_subclass__(cls, **options: Any) -> None:
        words = re.findall("[A-Z][a-z0-9]*", cls.__name__)
        cls.key = "_".join(words).lower()
        cls._name = " ".join(["RP", *words])  # type: ignore[attr-defined]
        super().__init_subclass__(**options)

    def _create_group(self) -> Any:
        tree = super()._create_group()  # type: ignore[misc]
        tree[RP_KEY] = f"nodes.{self.key}"
        tree.description = (inspect.getdoc(type(self)) or "").partition("\n")[0].removesuffix(".")
        tree.default_group_node_width = 200
        return tree


class ShaderGroup(Group, CustomShaderGroup):
    pass


class GeometryGroup(Group, CustomGeometryGroup):
    pass


class Modifier(GeometryGroup):
    is_offered = True
    _tree_properties = {"is_modifier": True}
