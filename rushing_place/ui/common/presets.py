"""The presets of one kind that are on offer: those shipped, and those that the user has saved."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Generic, Protocol, TypeVar

import bpy
from bpy.types import UILayout

from ... import preset_files
from ...errors import UserError, unknown
from ...files import writable_folder
from .pictures import caption_lines, grid_of, picture_button, preview_icon

LONGEST_NAME = 60
CONTROLS = r"[\x00-\x1f]"
_WINDOWS_DEVICES = r"con|prn|aux|nul|(com|lpt)\d"


class Described(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def description(self) -> str: ...


Loaded = TypeVar("Loaded", bound=Described)


@dataclass(frozen=True)
class Preset:
    name: str
    description: str
    path: Path
    is_own: bool
    group: str = ""
    """A look's heading in the picker, or the node group of a material or element."""

    @property
    def key(self) -> str:
        """What to pass to `Presets.find` to get this one, even if another has its name."""
        return str(self.path) if self.is_own else self.path.stem

    def is_called(self, name: str) -> bool:
        names = (self.name, self.path.stem) if self.is_own else (self.name,)
        return name == self.key or folded(name) in map(folded, names)


@dataclass(frozen=True)
class Presets(Generic[Loaded]):
    kind: str
    """The name of its folder, both among the shipped presets and among the user's."""
    load: Callable[[Path], Loaded]
    first: str = ""
    """The shipped preset that is listed first."""
    takes_any_name: bool = False
    """If not, each file is named as its preset, so names must be ones that any system accepts."""

    def own_folder(self, *, create: bool = False) -> Path:
        extension = __name__.removesuffix(".ui.common.presets")
        return Path(bpy.utils.extension_path_user(extension, path=self.kind, create=create))

    def presets(self) -> list[Preset]:
        """The shipped ones, then the user's by name."""
        files = filter(Path.is_file, self.own_folder().glob("*.toml"))
        own = sorted((self._preset(path, True) for path in files), key=lambda p: folded(p.name))
        shipped = sorted(preset_files.shipped(self.kind).items(), key=lambda p: p[0] != self.first)
        return [self._preset(path, False) for _, path in shipped] + own

    def called(self, name: str) -> Preset | None:
        return next((preset for preset in self.presets() if preset.is_called(name)), None)

    def find(self, name_or_path: str) -> Loaded:
        return self.load(self.locate(name_or_path))

    def locate(self, name_or_path: str) -> Path:
        if preset := self.called(name_or_path):
            return preset.path
        path = Path(bpy.path.abspath(name_or_path))
        if path.suffix or len(path.parts) > 1 or path.is_file():
            return path
        names = [preset.name if preset.is_own else preset.key for preset in self.presets()]
        raise unknown("preset", name_or_path, names)

    def path_for_name(self, name: str, *, replace: bool) -> Path:
        """Where to save a preset of this name in the user's folder, if that is allowed."""
        if self.takes_any_name:
            if not 0 < len(name.strip()) <= LONGEST_NAME or re.search(CONTROLS, name):
                raise UserError(
                    f"Give the preset a name of 1 to {LONGEST_NAME} characters, on one line."
                )
        elif not (re.fullmatch(r"\w[\w '-]*", name) and len(name) <= LONGEST_NAME):
            raise UserError(
                f"Name the preset with 1 to {LONGEST_NAME} letters, digits, spaces or hyphens."
            )
        elif re.fullmatch(_WINDOWS_DEVICES, name, re.IGNORECASE):
            raise UserError(f"Windows allows no file to be called {name!r}. Choose another name.")
        path = self._replaced_by(name, replace=replace) or self._new_path(name)
        writable_folder(path.parent)
        return path

    def path_for_file(self, filepath: str, *, replace: bool) -> Path:
        """Where to save a preset that takes its name from this file, if that is allowed."""
        if not bpy.path.basename(filepath).removesuffix(".toml").strip():
            raise UserError("Give the preset's file a name.")
        path = Path(bpy.path.ensure_ext(bpy.path.abspath(filepath), ".toml"))
        if path.exists():
            if not replace:
                raise UserError(f"{path} exists. Choose another name, or tick Replace.")
        elif path.parent == self.own_folder():
            # Of two presets with one name, only the first could be found by it.
            return self._replaced_by(path.stem, replace=replace) or path
        return path

    def delete(self, name: str) -> None:
        """Delete one of the user's own, with its thumbnail and images if it has any."""
        own = [preset for preset in self.presets() if preset.is_own and preset.is_called(name)]
        if not own:
            raise UserError(f"You have saved no preset called {name!r}.")
        try:
            own[0].path.unlink()
            for picture in (own[0].path.with_suffix(".png"), *preset_files.images_of(own[0].path)):
                picture.unlink(missing_ok=True)
        except OSError as error:
            raise UserError(f"Cannot delete {own[0].path}: {error.strerror}.") from None

    def _replaced_by(self, name: str, *, replace: bool) -> Path | None:
        """The file that saving under this name would overwrite, if that is allowed."""
        taken = self.called(name)
        if taken and not taken.is_own:
            raise UserError(f"{taken.name!r} is a shipped preset. Choose another name.")
        if taken and not replace:
            raise UserError(f"You already have a preset {taken.name!r}. Rename or replace it.")
        return taken.path if taken else None

    def _new_path(self, name: str) -> Path:
        if self.takes_any_name:
            # Only its words are safe in a file's name. The digest keeps "a/b" apart from "a:b".
            words = "-".join(re.findall(r"\w+", folded(name)))[:40] or self.kind.removesuffix("s")
            name = f"{words}-{hashlib.sha256(folded(name).encode()).hexdigest()[:6]}"
        path = self.own_folder() / f"{name}.toml"
        # The user may have renamed the preset inside that file, which makes it another one.
        while path.exists():
            path = path.with_stem(f"{path.stem}_")
        return path

    def _preset(self, path: Path, is_own: bool) -> Preset:
        name, description, group = _about(self.load, path, path.stat().st_mtime_ns)
        return Preset(name, description, path, is_own, group)


def draw_presets(layout: UILayout, operator: str, presets: Iterable[Preset]) -> None:
    """A button for each, which passes it to the operator as `preset`."""
    for preset in presets:
        icon = preview_icon(preset.key)
        button = layout.operator(operator, text=preset.name, translate=False, icon_value=icon)
        button.preset = preset.key


def draw_preset_pictures(
    layout: UILayout,
    operator: str,
    presets: Iterable[Preset],
    *,
    current: str | None = None,
    icon: Callable[[Preset], int] = lambda preset: preview_icon(preset.key, preset.group),
    menu_columns: int = 0,
    size: float = 3.4,
) -> None:
    """The same as a grid of thumbnails. The preset whose name is `current` is marked.

    The grid suits the sidebar's width, unless it is in a menu and has `menu_columns`.
    """
    presets = list(presets)
    for preset, cell in zip(presets, grid_of(layout, len(presets), menu_columns), strict=True):
        cover = picture_button(cell, icon(preset), size, is_in_menu=bool(menu_columns))
        cover.operator(operator, text="", emboss=False).preset = preset.key
        caption, is_current = cell.column(align=True), preset.name == current
        lines = [preset.name] if menu_columns else caption_lines(preset.name)
        caption.scale_y = 0.7 if lines[1:] else 0.8
        for line in lines:
            caption.operator(
                operator, text=line, translate=False, emboss=is_current, depress=is_current
            ).preset = preset.key


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()


@lru_cache(maxsize=1024)
def _about(load: Callable[[Path], Described], path: Path, _modified: int) -> tuple[str, str, str]:
    try:
        preset = load(path)
    except UserError as error:
        # A damaged preset is still listed, with the fault as its tooltip.
        return path.stem, str(error), ""
    return preset.name, preset.description, getattr(preset, "group", "")
