"""The interface of rendering a film."""
