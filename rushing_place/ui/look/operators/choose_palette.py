import bpy
from bpy.props import StringProperty
from bpy.types import Context, Event, Scene

from ....messages import Message
from ...common.file_choosers import FileChooser
from ..hooks import errands
from . import FitTaker, Fitting, LookEdit


class PaletteEdit(LookEdit):
    """It changes the colours of one palette of the scene's look."""

    index: bpy.props.IntProperty(  # type: ignore[valid-type]
        description="The palette's place in the stack, from 1. At 0, the last one, or a new one",
        min=0,
        options={"HIDDEN", "SKIP_SAVE"},
    )


class LoadPalette(FileChooser, PaletteEdit):
    """Take the colours of a .gpl or .hex file, or of a picture of swatches"""

    bl_idname = "rushing_place.load_palette"
    bl_label = "Load Palette"

    filepath: StringProperty(  # type: ignore[valid-type]
        name="File", description="The palette's file", subtype="FILE_PATH"
    )
    filter_glob: StringProperty(  # type: ignore[valid-type]
        default="*.gpl;*.hex;*.pal;*.txt;*.png;*.jpg;*.jpeg;*.bmp;*.tga;*.tif;*.tiff;*.webp",
        options={"HIDDEN"},
    )

    def run(self, context: Context) -> None:
        from ....scene.palettes import load_palette

        codes = load_palette(context.scene, bpy.path.abspath(self.filepath), self.index or None)
        self.report({"INFO"}, f"Loaded {len(codes)} colours.")


class TypePalette(PaletteEdit):
    """Type or paste the colours' codes"""

    bl_idname = "rushing_place.type_palette"
    bl_label = "Type Palette"

    colours: StringProperty(  # type: ignore[valid-type]
        name="Colours", description="From 2 to 16 codes, such as #0f380f, #9bbc0f"
    )

    def invoke(self, context: Context, event: Event) -> set[str]:
        return set(context.window_manager.invoke_props_dialog(self, width=500))

    def run(self, context: Context) -> None:
        from ....scene.palettes import set_palette

        set_palette(context.scene, self.colours, self.index or None)


class FitPalette(Fitting, PaletteEdit):
    """Render a few small frames, and choose as many colours as the palette has to suit them"""

    bl_idname = "rushing_place.fit_palette"
    bl_label = "Fit Palette"

    def start(self, scene: Scene) -> None:
        from ..choosing import start_palette_fit

        start_palette_fit(scene, self.index or None)

    def run(self, context: Context) -> None:
        from ....scene.palettes import fit_palette

        errands.stop(errands.PALETTE, context.scene)
        codes = fit_palette(context.scene, index=self.index or None)
        self.report({"INFO"}, f"Fitted {len(codes)} colours.")


class TakePalette(FitTaker):
    """Give a scene the palette that was fitted in the background"""

    bl_idname = "rushing_place.take_palette"
    bl_label = "Fit Palette"

    def take(self, scene: Scene, sent: Message) -> None:
        from ....scene.palettes import take_palette

        take_palette(scene, sent["colours"], sent["index"])
