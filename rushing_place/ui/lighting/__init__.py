"""The interface of lighting."""
