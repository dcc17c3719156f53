"""Setting a whole character up in cel, in one action, and taking that off again."""
