"""Scripts that render the pictures of the manual and of the Asset Browser."""
