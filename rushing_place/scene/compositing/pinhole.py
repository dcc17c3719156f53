"""A camera with no depth of field that sees what a scene's active camera sees.

Drivers read through `scene.camera`, so it follows cuts and edits with no script and no extension.
"""

from itertools import product

import bpy
from bpy.types import Scene

from ...blender.drivers import Read, drive

_LENS = (
    *("type", "lens", "ortho_scale", "sensor_fit", "sensor_width", "sensor_height"),
    *("shift_x", "shift_y", "clip_start", "clip_end"),
)
_PANORAMA = ("panorama_", "fisheye_", "latitude_", "longitude_", "central_cylindrical_")
# Reading this makes a driver wait for the camera object, through which it reaches the lens.
_ZERO = "camera.matrix_world[0][3]"


def add_pinhole(scene: Scene, followed: Scene) -> None:
    lens = bpy.data.cameras.new(".RP Pinhole")
    camera, origin = bpy.data.objects.new(lens.name, lens), bpy.data.objects.new(".RP Origin", None)
    for each in (camera, origin):
        scene.collection.objects.link(each)
    # Under a parent at the origin, this matrix is the whole transform. Angles would have poles.
    camera.parent = origin
    for column, row in product(range(4), range(3)):
        part = Read(followed, f"camera.matrix_world[{column}][{row}]")
        drive(camera, "matrix_parent_inverse", column * 4 + row, "part", part=part)
    panorama = [each.identifier for each in lens.bl_rna.properties]
    for name in (*_LENS, *(name for name in panorama if name.startswith(_PANORAMA))):
        value, zero = Read(followed, f"camera.data.{name}"), Read(followed, _ZERO)
        drive(lens, name, -1, "value + zero", value=value, zero=zero)
    scene.camera = camera
