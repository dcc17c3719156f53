"""What an element's operator declares, from which the Elements panel is drawn."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bpy.props import StringProperty
from bpy.types import Context, Menu, Modifier, Node, Object, Scene, UILayout

from ...common.operator import BaseOperator
from ...common.preset_operators import ApplyPreset, PresetOperator

if TYPE_CHECKING:
    from ...common.presets import Presets


class Section(NamedTuple):
    """A sub-panel with the values of one element."""

    key: str
    title: str
    holder: Node | Modifier | None
    """The group node or modifier that has the values."""
    remover: str = ""
    """The operator that takes the element away, without its prefix."""
    can_be_saved: bool = True


class AddElement(BaseOperator):
    """Each subclass gets a button in the Elements panel."""

    add_icon = "ADD"
    preview = ""
    """The preset whose picture is on that button, if none has the element's own name."""

    @staticmethod
    def scene_section(scene: Scene) -> Section | None:
        """For an element that a scene has only one of: its values, if the scene has it."""
        return None

    @staticmethod
    def draw_parts(layout: UILayout, obj: Object) -> None:
        """For an element that is a material: what else this object has of it, if anything."""


class WithElements(PresetOperator):
    @staticmethod
    def presets() -> "Presets":
        from ..presets import ELEMENTS

        return ELEMENTS


class AddFromPreset(WithElements, ApplyPreset, AddElement):
    preset: StringProperty(  # type: ignore[valid-type]
        name="Preset",
        description="The name of a shipped or saved preset, or the path of a preset's file",
        options={"SKIP_SAVE"},
    )

    def preset_path(self) -> Path | str:
        """Empty if no preset was named, which leaves the choice to the element."""
        return self.presets().locate(self.preset) if self.preset else ""


class ElementMenu(Menu):
    """Each subclass is drawn beside its operator's button, and lists the presets of its groups."""

    bl_label = "Presets"
    operator: type[AddFromPreset]
    groups: tuple[str, ...]

    def draw(self, context: Context) -> None:
        from ...common.presets import draw_presets
        from ..presets import presets_for

        draw_presets(self.layout, self.operator.bl_idname, presets_for(self.groups))
