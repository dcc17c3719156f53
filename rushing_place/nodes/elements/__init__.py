"""Water, fire, sky and the other stylised elements."""
