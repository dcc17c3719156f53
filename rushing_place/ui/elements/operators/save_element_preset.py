from pathlib import Path

from bpy.props import StringProperty
from bpy.types import Context, Modifier, Node

from ....errors import UserError, unknown
from ...common.preset_operators import SaveByName
from . import WithElements


class SaveElementPreset(WithElements, SaveByName):
    """Keep these values as a preset for all your files, in the menu beside the element's button"""

    bl_idname = "rushing_place.save_element_preset"
    bl_label = "Save Element as Preset"
    bl_options = set()

    element: StringProperty(  # type: ignore[valid-type]
        name="Element",
        description="Which to save: cards, sky or look_through. If empty, the active object's "
        "cards, or else the only one that the scene has",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return "" if _holders(context) else "Add or select an element that has presets first"

    def write(self, context: Context, name: str, path: Path) -> None:
        from ....scene.elements.presets import save_element

        holders = _holders(context)
        if not self.element and "cards" not in holders and len(holders) > 1:
            raise UserError(f"Say which to save: element is one of {', '.join(holders)}.")
        if (key := self.element or next(iter(holders))) not in holders:
            raise unknown("element", key, holders)
        save_element(context.scene, holders[key], name, path)


def _holders(context: Context) -> dict[str, Node | Modifier]:
    from ..sections import sections_in

    sections = sections_in(context)
    return {each.key: each.holder for each in sections if each.can_be_saved and each.holder}
