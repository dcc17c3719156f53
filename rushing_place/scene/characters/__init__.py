"""Setting a whole character up in cel, in one action, and taking that off again."""

FEATURE = "character"
"""The name under which a scene's view transform is held."""
