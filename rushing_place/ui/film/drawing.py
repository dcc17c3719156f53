"""The Film panel: which frames are rendered, where they go, and what would go wrong on a farm."""

from bpy.types import Context, Scene, UILayout

from ...blender.names import RP_LAYERS, RP_MASTER, RP_PRORES, RP_VIDEO
from ...scene.film.check import Problem, changed_colour
from ...scene.film.layers import why_no_layers
from ..common.operator import locked
from .hooks import findings, why_no_video

_MOST_LISTED = 5
_HEADINGS = {
    "camera": "No camera in",
    "strips": "Strips replace the render",
    "file": "Missing",
    "simulation": "Not baked",
    "stale": "Bakes out of date",
    "gap": "Gaps in sequences",
    "driver": "Drivers need scripts",
    "colour": "Changed under the look",
    "layer": "View layers not rendered",
    "passes": "Marks or lines may be off at",
    "shadow": "Shadows may be off at",
}


def draw_film(layout: UILayout, context: Context) -> None:
    scene = context.scene
    layout.label(text="Put the selection on")
    steps = layout.row(align=True)
    for step, name in enumerate(("Ones", "Twos", "Threes"), 1):
        steps.operator("rushing_place.step_animation", text=name).step = step
    layout.separator()
    frames = layout.row(align=True)
    frames.prop(scene, "frame_start", text="Start")
    frames.prop(scene, "frame_end", text="End")
    layout.prop(scene.render, "filepath", text="")
    if reason := why_no_video(scene):
        layout.label(text=reason, icon="INFO")
    else:
        videos = layout.row()
        for name in (RP_VIDEO, RP_MASTER, RP_PRORES):
            videos.prop(scene, name)
    layers = layout.row()
    layers.enabled = not locked(scene) and (scene.rp_layers or not why_no_layers(scene))
    layers.prop(scene, RP_LAYERS, text=why_no_layers(scene).partition(".")[0] or "Layers (EXR)")
    render = layout.row()
    render.scale_y = 1.3
    render.operator("rushing_place.render_film", icon="RENDER_ANIMATION")
    layout.operator("rushing_place.check_shot", icon="CHECKMARK")
    for kind, heading in _HEADINGS.items():
        if problems := _remaining(scene, kind):
            _draw_problems(layout.box().column(align=True), scene, heading, problems)


def _remaining(scene: Scene, kind: str) -> list[Problem]:
    problems = [each for each in findings.get(scene.session_uid, ()) if each.kind == kind]
    if problems and kind == "colour":  # The Look panel may have fixed these since.
        return changed_colour(scene)
    return problems


def _draw_problems(box: UILayout, scene: Scene, heading: str, problems: list[Problem]) -> None:
    box.label(text=heading, icon="ERROR")
    for problem in problems[:_MOST_LISTED]:
        box.label(text=problem.subject, icon="DOT", translate=False)
    if len(problems) > _MOST_LISTED:
        box.label(text=f"and {len(problems) - _MOST_LISTED} more", icon="BLANK1")
    box.separator()
    match problems[0].kind:
        case "file":
            box.operator("rushing_place.find_files", text="Find Files...", icon="FILEBROWSER")
        case "camera":
            box.label(text="Add one to the scene.")
        case "strips":
            box.prop(scene.render, "use_sequencer", text="Render the Sequencer")
        case "colour":
            box.operator("rushing_place.fix_colour")
        case "stale":
            box.label(text="Bake these again.")
            box.label(text="The Info editor says why.")
        case "gap":
            box.label(text="The Info editor names the files.")
        case "layer":
            box.label(text="Tick their Use for Rendering.")
        case "passes" | "shadow":
            box.label(text="The Info editor says why.")
        case "driver":
            box.label(text="Simplify their expressions,")
            box.label(text="or allow scripts on the farm.")
        case "simulation" if any(each.is_fixable for each in problems):
            box.operator("rushing_place.bake_simulations", icon="PHYSICS")
        case "simulation":
            box.label(text="Bake these under Physics,")
            box.label(text="or in the files they link to.")
