"""Blender rebuilds a library override on loading, without the custom properties added to it.

So a scene carries the records of overridden characters through the file.
"""

import bpy

from ...blender.names import RP_CHARACTER, RP_ORIGINALS, RP_OVERRIDES


def stow_records() -> None:
    records = {
        obj.name: {key: obj[key].to_dict() for key in (RP_CHARACTER, RP_ORIGINALS) if key in obj}
        for obj in bpy.data.objects
        if obj.override_library and obj.is_editable and (RP_CHARACTER in obj or RP_ORIGINALS in obj)
    }
    scenes = [each for each in bpy.data.scenes if not each.library and not each.override_library]
    for scene in scenes:
        scene.pop(RP_OVERRIDES, None)
    if records and scenes:
        # Names are values here, because a key may be only 63 bytes long.
        scenes[0][RP_OVERRIDES] = [{"name": name, "own": own} for name, own in records.items()]


def unstow_records() -> None:
    for scene in [each for each in bpy.data.scenes if not each.library]:
        for entry in scene.get(RP_OVERRIDES, ()):
            obj = bpy.data.objects.get((entry["name"], None))
            if obj and obj.override_library:
                for key, record in entry["own"].items():
                    obj[key] = record.to_dict()
