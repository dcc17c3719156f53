"""Build the extension's zip and install it in a private profile, once for each set of sources."""

import hashlib
import os
import shutil
import time
import zipfile
from contextlib import suppress
from pathlib import Path

from ..cache import cache_folder
from ..files import draft_folder, writable_folder, writing
from ..second_blender import Blender
from .build_tools import build_tools
from .profile import Profile

PACKAGE = Path(__file__).parents[1]
HOST_ONLY = ("cli/", "backends/cpu/")
TEXT_SUFFIXES = {".py", ".toml", ""}
STRAY_SUFFIXES = {".db", ".ini", ".orig", ".bak", ".blend1"}  # Such as Windows's Thumbs.db.
KEEP_UNUSED_SECONDS = 7 * 24 * 3600


def installed_profile(blender: Blender) -> Profile:
    sources = read_sources()
    builds = cache_folder() / "builds"
    profile = Profile(blender, builds / fingerprint(sources, blender))
    if not profile.archive.exists():
        with writing(f"in {builds}"), draft_folder(writable_folder(builds)) as scratch:
            # The zip must be the same on every machine.
            draft = Profile(blender, scratch / "profile", has_own_colours=True)
            _build(sources, draft)
            _publish(draft, profile)
        _prune(builds)
    with suppress(PermissionError):  # In a shared cache, it may be another user's build.
        os.utime(profile.folder)
    return profile


def read_sources() -> dict[str, bytes]:
    """The files that the zip is built from, by their names in the package.

    They are the same in any checkout, whatever its line endings and its stray files.
    """
    # A wheel has the manifest and presets inside the package, and a checkout has them beside it.
    root = PACKAGE if (PACKAGE / "blender_manifest.toml").exists() else PACKAGE.parent
    paths = _files(PACKAGE, PACKAGE) | _files(root / "presets", root)
    paths |= {name: root / name for name in ("blender_manifest.toml", "LICENSE")}
    return {
        name: _content(path)
        for name, path in sorted(paths.items())
        if path.suffix not in STRAY_SUFFIXES and not name.startswith(HOST_ONLY)
    }


def fingerprint(sources: dict[str, bytes], blender: Blender) -> str:
    digest = hashlib.sha256(repr(sources).encode()).hexdigest()
    return f"{blender.version}-{digest[:16]}"


def _content(path: Path) -> bytes:
    content = path.read_bytes()
    return content.replace(b"\r\n", b"\n") if path.suffix in TEXT_SUFFIXES else content


def _files(folder: Path, root: Path) -> dict[str, Path]:
    names = (path.relative_to(root) for path in folder.rglob("*") if path.is_file())
    return {
        name.as_posix(): root / name
        for name in names
        if not any(part == "__pycache__" or part.startswith(".") for part in name.parts)
    }


def _build(sources: dict[str, bytes], profile: Profile) -> None:
    for name, content in sources.items():
        (profile.package / name).parent.mkdir(parents=True, exist_ok=True)
        (profile.package / name).write_bytes(content)
    # The extension is not enabled yet, since that may need the assets.
    assets = {"folder": str(profile.package / "assets")}
    profile.run("build_assets", assets, enable=False, tools=build_tools())
    shutil.rmtree(profile.package / "nodes")
    with zipfile.ZipFile(profile.archive, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, path in sorted(_files(profile.package, profile.package).items()):
            archive.write(path, name)
    # The profile holds what the zip holds, and nothing else that the build left.
    shutil.rmtree(profile.package)
    shutil.unpack_archive(profile.archive, profile.package)


def _publish(draft: Profile, profile: Profile) -> None:
    try:
        draft.folder.rename(profile.folder)
    except OSError:
        # Another command may have finished the same build first.
        if not profile.archive.exists():
            raise


def _prune(builds: Path) -> None:
    for entry in builds.iterdir():
        # Another command may be pruning too. The rename keeps a half-deleted build out of use.
        with suppress(OSError):
            if time.time() - entry.stat().st_mtime > KEEP_UNUSED_SECONDS:
                shutil.rmtree(entry.rename(entry.with_name(f"unused-{entry.name}")))
