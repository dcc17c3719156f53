"""A second Blender, as a farm has it: factory settings, no extension and scripts off."""

import subprocess
import sys

import bpy


def run_in_stock_blender(script, *arguments):
    blender = [bpy.app.binary_path, "-b", "--factory-startup", "--python-exit-code", "1"]
    python = [*blender, "--python-expr"] if bpy.app.binary_path else [sys.executable, "-c"]
    subprocess.run([*python, script, "--", *arguments], check=True)
