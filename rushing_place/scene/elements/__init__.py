"""Adding water, fire, sky and the other stylised elements to a scene."""

from . import air, look_through, sky
from .blood import add_blood
from .fire import add_fire
from .item_glow import add_gem
from .water import add_water

__all__ = ["add_blood", "add_fire", "add_gem", "add_water", "air", "look_through", "sky"]
