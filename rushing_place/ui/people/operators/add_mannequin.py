import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, StringProperty
from bpy.types import Context, Object, OperatorProperties, Scene, UILayout

from ....blender.units import metre
from ...common.file_choosers import FileChooser
from ...common.operator import polled, select_only
from . import MannequinAction, PeopleAction, active_mannequin

_MOTION = EnumProperty(
    name="Motion",
    description="What the mannequin does",
    items=[
        ("stand", "Stand", "Stand still, ready to be posed"),
        ("walk", "Walk", "A looping action, at 1.4 metres a second"),
        ("run", "Run", "A looping action, at 3.6 metres a second"),
    ],
    default="walk",
)
_IN_PLACE = BoolProperty(name="In Place", description="Tread on the spot, and do not go forwards")


def _move(scene: Scene, rig: Object, motion: str, in_place: bool) -> None:
    from ....scene.people.walking import play_cycle, stand_still

    if motion == "stand":
        stand_still(rig)
    else:
        play_cycle(scene, rig, motion, in_place=in_place)


class AddMannequin(PeopleAction):
    """Add a faceless figure on an armature, at the 3D cursor"""

    bl_idname = "rushing_place.add_mannequin"
    bl_label = "Add Mannequin"
    add_icon = "OUTLINER_OB_ARMATURE"

    motion: _MOTION  # type: ignore[valid-type]
    in_place: _IN_PLACE  # type: ignore[valid-type]
    height: FloatProperty(  # type: ignore[valid-type]
        name="Height", description="How tall it is", default=1.8, min=0.01, max=1e4, unit="LENGTH"
    )

    def run(self, context: Context) -> None:
        from ....scene.people.mannequin import add_mannequin

        rig = add_mannequin(context.collection, height=self.settle_length(context, "height"))
        rig.location = context.scene.cursor.location
        _move(context.scene, rig, self.motion, self.in_place)
        select_only(context, rig)


class SetMotion(MannequinAction):
    """Give the mannequin a new action. Its last one stays in the file"""

    bl_idname = "rushing_place.set_motion"
    bl_label = "Set Motion"

    motion: _MOTION  # type: ignore[valid-type]
    in_place: _IN_PLACE  # type: ignore[valid-type]

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        tip = UILayout.enum_item_description(properties, "motion", properties.motion)
        return f"{tip}. The mannequin's last action stays in the file"

    def run(self, context: Context) -> None:
        _move(context.scene, polled(active_mannequin(context)), self.motion, self.in_place)


class WalkAlongCurve(MannequinAction):
    """Key the mannequin along the selected curve for the whole shot, with its feet planted"""

    bl_idname = "rushing_place.walk_along_curve"
    bl_label = "Walk Along Curve"

    pace: FloatProperty(  # type: ignore[valid-type]
        name="Pace", description="Metres a second. It runs from 2.8", default=1.4, min=0, max=8
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        hint = "" if _selected_curve(context) else "Select a curve, and then the mannequin too"
        return super().poll_message(context) or hint

    def run(self, context: Context) -> None:
        from ....scene.people.walking import walk_along

        rig, curve = polled(active_mannequin(context)), polled(_selected_curve(context))
        walk_along(context.scene, rig, curve, self.pace * metre(context.scene), action="Path")


def _selected_curve(context: Context) -> Object | None:
    from ....scene.people.crowd import is_path

    curves = (each for each in context.selected_objects if each.type == "CURVE")
    return next(filter(is_path, curves), None)


class ImportClip(FileChooser, MannequinAction):
    """Play a BVH motion-capture file on the mannequin, from the shot's first frame"""

    bl_idname = "rushing_place.import_bvh"
    bl_label = "Import BVH Clip"
    bl_options = {"UNDO"}

    filepath: StringProperty(  # type: ignore[valid-type]
        description="The clip", subtype="FILE_PATH", options={"SKIP_SAVE"}
    )
    filter_glob: StringProperty(  # type: ignore[valid-type]
        description="The files to list", default="*.bvh", options={"HIDDEN"}
    )

    def run(self, context: Context) -> None:
        from ....scene.people.retargeting import import_bvh

        path = bpy.path.abspath(self.filepath)
        frames = import_bvh(context.scene, polled(active_mannequin(context)), path)
        self.report({"INFO"}, f"The clip plays from frame {frames[0]} to {frames[-1]}")


class ToggleClothing(MannequinAction):
    """Put this on the mannequin, or take it off"""

    bl_idname = "rushing_place.toggle_clothing"
    bl_label = "Wear"
    bl_options = {"UNDO"}

    piece: StringProperty(  # type: ignore[valid-type]
        description="A piece from the wardrobe", default="hat", options={"HIDDEN"}
    )

    def run(self, context: Context) -> None:
        from ....scene.people.mannequin import toggle_piece

        rig = polled(active_mannequin(context))
        toggle_piece(rig, self.piece)
        if context.view_layer.objects.active is None:
            select_only(context, rig)
