#!/usr/bin/env python3
"""Time enabling the extension in a new Blender, after an empty one that takes Blender's own share.

python scripts/benchmark_enabling.py
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 7
_MARK = "milliseconds:"
_EMPTY = "bl_ext.user_default.empty"


def time_enabling(*modules: str) -> None:
    import bpy

    for module in modules:
        start = time.process_time()
        bpy.ops.preferences.addon_enable(module=module)
        print(_MARK, (time.process_time() - start) * 1000)


def write_empty_beside(package: Path) -> None:
    (empty := package.with_name("empty")).mkdir()
    (empty / "__init__.py").write_text("register = unregister = lambda: None")
    manifest = (package / "blender_manifest.toml").read_text("utf-8")
    (empty / "blender_manifest.toml").write_text(manifest.replace(package.name, "empty"), "utf-8")


def main() -> None:
    from prepare import prepare

    prepare(for_tests=True)
    from rushing_place.cli.blender import find_blender
    from rushing_place.cli.extension import installed_profile
    from rushing_place.cli.profile import MODULE, Profile

    built = installed_profile(find_blender())
    times: dict[str, list[list[float]]] = {"First time, with no `.pyc` files": [], "Later": []}
    command = built.blender.script_command(Path(__file__).resolve(), "--enable", MODULE)
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as folder:
            fresh = Profile(built.blender, Path(folder))
            shutil.unpack_archive(built.archive, fresh.package)
            write_empty_beside(fresh.package)
            for taken in times.values():
                output = subprocess.check_output(command, env=fresh.environment(), text=True)
                taken.append([float(part.split()[0]) for part in output.split(_MARK)[1:]])
    print("| Enabling | An empty extension | Then this one |\n|---|---|---|")
    for name, taken in times.items():
        empty, ours = map(statistics.median, zip(*taken, strict=True))
        print(f"| {name} | {empty:.0f} ms | {ours:.0f} ms |")


if __name__ == "__main__":
    if "--enable" in sys.argv:
        time_enabling(_EMPTY, sys.argv[-1])
    else:
        main()
