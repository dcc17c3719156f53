"""The half of `drawing` that saves a copy of a shot with another noise seed."""

import sys

import bpy

if __name__ == "__main__":
    bpy.ops.wm.open_mainfile(filepath=sys.argv[1])
    bpy.context.scene.cycles.seed += 1
    bpy.ops.wm.save_as_mainfile(filepath=sys.argv[2])
