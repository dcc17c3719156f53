"""Modules with `register` and `unregister`: handlers, properties, tools and menu entries."""
