"""The interface of the canvas."""
