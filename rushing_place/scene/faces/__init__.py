"""Finding a character's head, and giving its face a simple shape to be shaded by."""
