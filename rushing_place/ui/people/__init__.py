"""The interface of people."""
