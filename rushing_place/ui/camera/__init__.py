"""The interface of the camera."""
