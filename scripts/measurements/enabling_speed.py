"""Time enabling the extension in a new Blender, after an empty one that takes Blender's own share.

python3 scripts/start.py measurements/enabling_speed
"""

import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from rushing_place.cli.blender import find_blender
from rushing_place.cli.extension import installed_profile
from rushing_place.cli.profile import MODULE, Profile

IN_BLENDER = False

ROUNDS = 7
_TIMER = Path(__file__).with_name("enabling_speed_in_blender.py")
_MARK = "milliseconds:"
_EMPTY = "bl_ext.user_default.empty"


def write_empty_beside(package: Path) -> None:
    (empty := package.with_name("empty")).mkdir()
    (empty / "__init__.py").write_text("register = unregister = lambda: None")
    manifest = (package / "blender_manifest.toml").read_text("utf-8")
    (empty / "blender_manifest.toml").write_text(manifest.replace(package.name, "empty"), "utf-8")


def main() -> None:

    built = installed_profile(find_blender())
    times: dict[str, list[list[float]]] = {"First time, with no `.pyc` files": [], "Later": []}
    command = built.blender.script_command(_TIMER, _MARK, _EMPTY, MODULE)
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
    main()
