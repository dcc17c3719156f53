"""The interface of materials."""
