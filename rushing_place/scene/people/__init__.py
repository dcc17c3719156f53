"""Mannequins and crowds: their bodies, clothes, poses and motion."""
