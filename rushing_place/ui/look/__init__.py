"""Choosing a look, and setting its tone and effects."""
