"""The interface of elements."""
