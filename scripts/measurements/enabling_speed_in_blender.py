"""The half of `enabling_speed` that Blender starts with, so that nothing of ours is loaded first.

Arguments, after `--`: the word to print before each time, then the extensions to enable.
"""

import sys
import time

import bpy

if __name__ == "__main__":
    mark, *modules = sys.argv[sys.argv.index("--") + 1 :]
    for module in modules:
        start = time.process_time()
        bpy.ops.preferences.addon_enable(module=module)
        print(mark, (time.process_time() - start) * 1000)
