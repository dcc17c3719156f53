"""Telling shadow rays and mesh outlines what a surface looks like. Neither can read a material.

A modifier writes it on the faces of each object that needs it.
"""
