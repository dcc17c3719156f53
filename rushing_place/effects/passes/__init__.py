"""What effects read of the frame, and how it is worked out from what renderers give."""
