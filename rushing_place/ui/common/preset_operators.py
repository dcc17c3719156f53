"""Bases of the operators that apply or save a preset, whatever its kind."""

from pathlib import Path
from typing import TYPE_CHECKING

from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event, OperatorProperties

from .file_choosers import PresetChooser
from .operator import BaseOperator

if TYPE_CHECKING:
    from .presets import Presets


class PresetOperator(BaseOperator):
    @staticmethod
    def presets() -> "Presets":
        """Those of its kind. Import them here, since enabling must not load them."""
        raise NotImplementedError


class ApplyPreset(PresetOperator):
    """It has a `preset` property. A button that sets it shows that preset's own tooltip."""

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        preset = properties.is_property_set("preset") and cls.presets().called(properties.preset)
        return preset.description if preset else ""


class SavePreset(PresetOperator):
    """A kind of preset subclasses `SaveByName` or `SaveToFile`, and gives `presets` and `write`."""

    replace: BoolProperty(  # type: ignore[valid-type]
        name="Replace",
        description="Overwrite the preset that has this name. That cannot be undone",
        options={"SKIP_SAVE"},
    )

    def write(self, context: Context, name: str, path: Path) -> None:
        raise NotImplementedError

    def suggested_name(self, context: Context) -> str:
        return "My Preset"

    def destination(self) -> tuple[str, Path]:
        """The preset's name and file, once saving there is known to be allowed."""
        raise NotImplementedError

    def run(self, context: Context) -> None:
        name, path = self.destination()
        self.write(context, name, path)
        self.report({"INFO"}, f"Saved the preset {name!r}")


class SaveByName(SavePreset):
    """Asks for a name in a dialog, and saves in the user's folder of presets."""

    name: StringProperty(  # type: ignore[valid-type]
        name="Name", description="What the menus call it", options={"SKIP_SAVE", "TEXTEDIT_UPDATE"}
    )

    def invoke(self, context: Context, event: Event) -> set[str]:
        if not self.properties.is_property_set("name"):
            name = self.suggested_name(context)
            taken = self.presets().called(name)
            self.name = f"My {name}" if taken and not taken.is_own else name
        return context.window_manager.invoke_props_dialog(self, confirm_text="Save")

    def draw(self, context: Context) -> None:
        self.layout.activate_init = True
        self.layout.prop(self, "name")
        taken = self.presets().called(self.name)
        if taken and taken.is_own:
            self.layout.prop(self, "replace", text="Replace My Preset of That Name")
        elif taken:
            self.layout.label(text="A shipped preset has that name", icon="ERROR")

    def destination(self) -> tuple[str, Path]:
        name = self.name.strip()
        return name, self.presets().path_for_name(name, replace=self.replace)


class SaveToFile(PresetChooser, SavePreset):
    """Opens the file browser in the user's folder of presets. The file names the preset."""

    def invoke(self, context: Context, event: Event) -> set[str]:
        folder = self.presets().own_folder(create=True)
        self.filepath = str(folder / f"{self.suggested_name(context)}.toml")
        return super().invoke(context, event)

    def destination(self) -> tuple[str, Path]:
        path = self.presets().path_for_file(self.filepath, replace=self.replace)
        return path.stem, path
