"""Assets from the browser or another file, and the pictures of looks."""
