"""Looks as numba kernels: no Blender and no graphics card."""

from .stylizer import Stylizer

__all__ = ["Stylizer"]
