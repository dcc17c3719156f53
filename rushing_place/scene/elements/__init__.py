"""Adding water, fire, sky and the other stylised elements to a scene."""
