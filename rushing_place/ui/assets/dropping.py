"""Finishing a drop from our library, once Blender has placed it."""

import bpy
from bpy.types import ID, Context

from ...errors import UserError
from ...scene.assets.dropping import make_own, receive, settle
from ..common.layout import show_message


def finish_drop(context: Context, arrived: list[ID]) -> None:
    if linked := [each for each in arrived if each.library]:
        arrived = [each for each in arrived if not each.library]
        own = make_own()
        receive(context.scene, own)
        arrived += own
    try:
        has_changed = settle(context.scene, arrived) or bool(linked)
    except UserError as error:
        has_changed = True
        show_message(str(error), "INFO")
    if has_changed and not bpy.app.background:
        bpy.ops.ed.undo_push(message="Finish Dropped Asset")
