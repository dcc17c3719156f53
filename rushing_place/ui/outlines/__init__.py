"""The interface of mesh outlines."""
