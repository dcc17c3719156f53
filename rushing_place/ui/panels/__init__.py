"""The sidebar's panels, in the order in which they appear, and their menus."""

from .camera import CameraMenu, CameraPanel
from .effects import AddEffectMenu, EffectsPanel
from .film import FilmPanel
from .look import DeletePresetMenu, LookPanel, PresetMenu
from .tone import TonePanel

CLASSES = (
    *(LookPanel, TonePanel, EffectsPanel, CameraPanel, FilmPanel),
    *(PresetMenu, DeletePresetMenu, AddEffectMenu, CameraMenu),
)
