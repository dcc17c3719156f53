"""The operators, one to a file. Each is a thin shell around a plain function."""

from .add_camera import AddCamera
from .add_effect import AddEffect
from .apply_look import ApplyLook
from .choose_objects import ChooseObjects, DropObject, GiveOwnValues
from .choose_texture import ChooseTexture
from .delete_preset import DeletePreset
from .fit_tones import FitTones
from .fix_colour import FixColour
from .focus_on_selected import FocusOnSelected
from .load_preset import LoadPreset
from .move_effect import MoveEffect
from .playblast import Playblast
from .remove_effect import RemoveEffect
from .remove_look import RemoveLook
from .render_film import RenderFilm
from .save_preset import SavePreset
from .set_aspect import SetAspect
from .set_lens import SetLens
from .switch_camera import SwitchCamera
from .toggle_live_preview import ToggleLivePreview
from .toggle_preview import TogglePreview
from .toggle_zone_view import ToggleZoneView

CLASSES = (
    AddCamera,
    AddEffect,
    ApplyLook,
    ChooseObjects,
    ChooseTexture,
    DropObject,
    GiveOwnValues,
    DeletePreset,
    FitTones,
    FixColour,
    FocusOnSelected,
    LoadPreset,
    MoveEffect,
    Playblast,
    RemoveEffect,
    RemoveLook,
    RenderFilm,
    SavePreset,
    SetAspect,
    SetLens,
    SwitchCamera,
    ToggleLivePreview,
    TogglePreview,
    ToggleZoneView,
)
