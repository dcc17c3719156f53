"""Parts of panels that need the effects, and so are imported only when they are drawn."""
