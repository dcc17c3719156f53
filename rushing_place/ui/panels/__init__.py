"""The sidebar's panels, in the order in which they appear, and their menus."""

from .effects import AddEffectMenu, EffectsPanel
from .film import FilmPanel
from .look import DeletePresetMenu, LookPanel, PresetMenu
from .tone import TonePanel

CLASSES = (
    *(LookPanel, TonePanel, EffectsPanel, FilmPanel),
    *(PresetMenu, DeletePresetMenu, AddEffectMenu),
)
