"""A look's machinery: its nodes in the scene's compositor, and the passes that they read."""
