"""Set-up for run.py, start.py and test.py: a virtual environment, and a Blender.

It starts on a bare Python, and says what it will install before it does.
"""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NoReturn

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Rushing Place needs Python 3.11 or later.")

import tomllib

ROOT = Path(__file__).resolve().parents[1]
PIP_INSTALL = [sys.executable, "-m", "pip", "install", "--quiet"]
BPY = ["--only-binary=bpy", "bpy==5.2.*"]
# What the official build links to, and a software OpenGL for EEVEE.
BPY_LIBRARIES = ["libx11-6", "libxrender1", "libxxf86vm1", "libxfixes3", "libxi6", "libxkbcommon0"]
BPY_LIBRARIES += ["libsm6", "libgl1", "libegl1", "libgl1-mesa-dri"]
WINDOW_TOOLS = {"Xvfb": "xvfb", "xauth": "xauth", "xdotool": "xdotool", "import": "imagemagick"}
OLDEST_PYTHON, NEWEST_PYTHON = "3.11", "3.15"
NEWEST_BPY = "5.3"


def prepare(*, for_tests: bool) -> None:
    """Return in a virtual environment that has all we need, restarting the script if need be."""
    try:
        _enter_environment()
        _install_requirements(for_tests)
        _install_blender()
        _compile_blenders_scripts()
        if for_tests:
            _apt_install([name for tool, name in WINDOW_TOOLS.items() if not shutil.which(tool)])
    except subprocess.CalledProcessError as error:
        _stop(error)


def other_python(version: str) -> list[str]:
    """The command that runs this Python, with the latest releases of what the command needs."""
    from rushing_place.cache import cache_folder

    folder = cache_folder() / f"python-{version}"
    environment = folder / "venv"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = [*_project()["dependencies"], "hypothesis", "pytest", "scipy"]
    try:
        launcher, program = _find_python(version, folder)
        _say(f"updating {environment} with pip: {' '.join(wanted)}")
        if not (environment / "pyvenv.cfg").exists():
            subprocess.run([*launcher, program, "-m", "venv", environment], check=True)
        subprocess.run([*launcher, python, *PIP_INSTALL[1:], "--upgrade", *wanted], check=True)
    except subprocess.CalledProcessError as error:
        _stop(error)
    return [*launcher, str(python)]


def newest_bpy() -> Path:
    """The launcher of an x86-64 Python that has the official build of the newest Blender."""
    from rushing_place.cache import cache_folder

    folder = cache_folder() / f"bpy-{NEWEST_BPY}"
    if not (folder / "python").exists():
        if not shutil.which("apt-get"):
            sys.exit(f"Set-up needs Linux with apt to test on Blender {NEWEST_BPY}.")
        _say(f"unpacking PyPI's bpy {NEWEST_BPY} in {folder} (1.5 GB, needs root)")
        wheels = ["--target", str(folder / "packages"), "--upgrade", "--only-binary=:all:"]
        wheels += ["--platform=manylinux_2_28_x86_64", "--platform=manylinux2014_x86_64"]
        wheels += ["--python-version=3.13", "--ignore-requires-python", "--no-compile"]
        try:
            install = [*PIP_INSTALL, "--no-warn-conflicts", *wheels, f"bpy=={NEWEST_BPY}.*"]
            subprocess.run(install, check=True)
            _unpack("unpack-official-bpy.sh", folder)
        except subprocess.CalledProcessError as error:
            _stop(error)
    return folder / "python"


def _find_python(version: str, folder: Path) -> tuple[list[str], str]:
    """The launcher that it needs, if any, and the program."""
    name, launcher = f"python{version}", folder / "inside"
    if not launcher.exists():
        # pyenv has a stand-in for each of its versions, which runs only the chosen ones.
        if shutil.which(name) and not subprocess.run([name, "-V"], capture_output=True).returncode:
            return [], name
        if version != NEWEST_PYTHON or not shutil.which("apt-get"):
            sys.exit(f"Set-up needs {name} on PATH.")
        _say(f"no {name} found; unpacking Debian's in {folder} (110 MB, needs root)")
        _unpack("unpack-debian-python.sh", folder, version)
    return [str(launcher)], f"/usr/bin/{name}"


def _unpack(script: str, folder: Path, *arguments: str) -> None:
    _apt_install(["mmdebstrap", "bubblewrap", "debian-archive-keyring"])
    folder.mkdir(parents=True, exist_ok=True)
    _as_root("bash", str(ROOT / "scripts" / script), str(folder), *arguments)


def _project() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def _stop(error: subprocess.CalledProcessError) -> NoReturn:
    sys.exit(f"Set-up stopped, because this failed: {' '.join(map(str, error.cmd))}")


def _say(text: str) -> None:
    print(f"Set-up: {text}", file=sys.stderr, flush=True)


def _enter_environment() -> None:
    is_inside = sys.prefix != sys.base_prefix
    if is_inside and os.environ.get("PYTHONPATH") == str(ROOT):
        return
    # The checkout's sources come before any installed copy, here and in child processes.
    os.environ["PYTHONPATH"] = str(ROOT)
    python = sys.executable if is_inside else _environment_python()
    if os.name == "nt":  # There, exec would return to the shell at once.
        sys.exit(subprocess.call([python, *sys.argv]))
    os.execv(python, [python, *sys.argv])


def _environment_python() -> str:
    folder = Path(os.environ.get("VIRTUAL_ENV") or ROOT / ".venv")
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    if not shutil.which("pip", path=programs) and not os.environ.get("VIRTUAL_ENV"):
        if importlib.util.find_spec("ensurepip") is None:
            _apt_install(["python3-venv"])
        _say(f"making a virtual environment in {folder}")
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    python = shutil.which("python", path=programs)
    if python is None or not (folder / "pyvenv.cfg").exists():
        sys.exit(f"{folder} is not a working virtual environment.")
    return python


def _install_requirements(for_tests: bool) -> None:
    project = _project()
    wanted = project["dependencies"] + project["optional-dependencies"]["dev"] * for_tests
    record = Path(sys.prefix, "rushing-place-requirements.txt")
    if record.exists() and set(wanted) <= set(record.read_text().splitlines()):
        return
    _say(f"installing in {sys.prefix} with pip: {' '.join(wanted)}")
    subprocess.run([*PIP_INSTALL, *wanted], check=True)
    record.write_text("\n".join(wanted))
    importlib.invalidate_caches()


def _install_blender() -> None:
    from rushing_place.cli.blender import find_blender, unpacked_folder
    from rushing_place.errors import UserError

    if os.environ.get("BLENDER") or any(word.startswith("--blender") for word in sys.argv):
        return
    try:
        find_blender()
    except UserError as not_found:
        ask_for_wheel = [sys.executable, "-m", "pip", "index", "versions", "bpy"]
        if b" 5.2." in subprocess.run(ask_for_wheel, capture_output=True).stdout:
            _say(f"no Blender 5.2 found; installing PyPI's bpy in {sys.prefix} (about 1 GB)")
            subprocess.run([*PIP_INSTALL, *BPY], check=True)
            _apt_install(BPY_LIBRARIES)
        elif shutil.which("apt-get"):
            folder = unpacked_folder()
            _say(f"no Blender 5.2 found; unpacking Debian's in {folder} (1.4 GB, needs root)")
            _unpack("unpack-debian-blender.sh", folder)
        else:
            sys.exit(f"Error: {not_found}")


def _compile_blenders_scripts() -> None:
    """Debian's has no bytecode, and cannot write any where it runs. That doubles its start-up."""
    from rushing_place.cli.blender import unpacked_folder

    launcher = unpacked_folder() / "blender"
    scripts, record = launcher.with_name("root") / "usr/share/blender/scripts", "compiled"
    if launcher.exists() and os.access(scripts, os.W_OK) and not (scripts / record).exists():
        _say(f"compiling the Python files in {scripts}")
        code = f"import compileall; compileall.compile_dir({str(scripts)!r}, quiet=2)"
        options = ["--background", "--factory-startup", "--python-expr", code]
        subprocess.run([launcher, *options], check=True, stdout=subprocess.DEVNULL)
        (scripts / record).touch()


def _apt_install(packages: list[str]) -> None:
    """Install those of the packages that are missing, on systems that have apt."""
    if not shutil.which("apt-get"):
        return
    status = ["dpkg-query", "--show", "--showformat=${db:Status-Abbrev}"]
    missing = [
        name
        for name in packages
        if b"ii" not in subprocess.run([*status, name], capture_output=True).stdout
    ]
    if missing:
        _say(f"installing with apt-get (needs root): {' '.join(missing)}")
        _as_root("apt-get", "update", "-qq")
        _as_root("apt-get", "install", "-qq", "--yes", "--no-install-recommends", *missing)


def _as_root(*command: str) -> None:
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not shutil.which("sudo"):
        sys.exit(f"Set-up needs root to run: {' '.join(command)}")
    subprocess.run([*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *command], check=True)
