"""Back ends: each turns a pixel graph into something that runs."""
