from pathlib import Path

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event

from ...common.file_choosers import FileChooser
from ..hooks.bake_on_import import STORE_ITEMS
from .add_outline import SelectionAction


class BakeSmoothNormals(SelectionAction):
    """Store one normal for each position on the selected meshes, for outlines in game engines"""

    bl_idname = "rushing_place.bake_smooth_normals"
    bl_label = "Bake Smooth Normals"

    store: EnumProperty(  # type: ignore[valid-type]
        name="Store In",
        description="Where the normals are kept. If not given, the scene's setting",
        items=STORE_ITEMS,
        options={"SKIP_SAVE"},
    )

    def run(self, context: Context) -> None:
        from ....scene.outlines.baking import bake_smooth_normals

        is_given = self.properties.is_property_set("store")
        store = self.store if is_given else context.scene.rp_normal_store
        if skipped := bake_smooth_normals(context.selected_objects, store):
            self.name_skipped(skipped)
        else:
            self.report({"INFO"}, "Baked smooth normals")


class ExportModel(FileChooser, SelectionAction):
    """Write the selection as glTF or FBX, with smooth normals and tangents and without outlines"""

    bl_idname = "rushing_place.export_model"
    bl_label = "Export for Engine"
    bl_options = set()

    filepath: StringProperty(  # type: ignore[valid-type]
        name="File", description="A name that ends in .glb, .gltf or .fbx", subtype="FILE_PATH"
    )
    file_format: EnumProperty(  # type: ignore[valid-type]
        name="Format",
        description="The kind of file that the browser names",
        items=[
            (".glb", "glTF Binary", "One file"),
            (".gltf", "glTF Separate", "Text, with data and textures beside it"),
            (".fbx", "FBX", "One file"),
        ],
    )
    store: EnumProperty(  # type: ignore[valid-type]
        name="Normals In", description="Where the file keeps smooth normals", items=STORE_ITEMS[1:]
    )
    check_existing: BoolProperty(  # type: ignore[valid-type]
        description="Warn before overwriting a file", default=True, options={"HIDDEN"}
    )
    filter_glob: StringProperty(  # type: ignore[valid-type]
        description="The files that are listed", default="*.glb;*.gltf;*.fbx", options={"HIDDEN"}
    )

    def invoke(self, context: Context, event: Event) -> set[str]:
        if context.scene.rp_normal_store != "ATTRIBUTE":
            self.store = context.scene.rp_normal_store
        name = bpy.path.clean_name(context.selected_objects[0].name) + self.file_format
        self.filepath = str(Path(self.filepath or bpy.data.filepath).parent / name)
        self._format = self.file_format
        return super().invoke(context, event)

    def check(self, context: Context) -> bool:
        """Keep the name's ending and the format in step, whichever was changed."""
        path = Path(self.filepath)
        is_known = path.suffix.lower() in {".glb", ".gltf", ".fbx"}
        if is_known and self.file_format == getattr(self, "_format", self.file_format):
            self.file_format = path.suffix.lower()
        elif bpy.path.basename(self.filepath):
            self.filepath = f"{path.with_suffix('') if is_known else path}{self.file_format}"
        self._format = self.file_format
        return Path(self.filepath) != path

    def run(self, context: Context) -> None:
        from ....scene.outlines.exporting import export_model

        path = Path(bpy.path.abspath(self.filepath))
        if plain := export_model(context.selected_objects, path, self.store):
            names = ", ".join(plain)
            self.report({"WARNING"}, f"No smooth normals on what is linked or not a mesh: {names}")
        else:
            self.report({"INFO"}, f"Wrote {path.name}")
