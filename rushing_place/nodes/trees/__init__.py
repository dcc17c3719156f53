"""The tree modifier, its parts and its paint, and the grove that scatters trees."""
