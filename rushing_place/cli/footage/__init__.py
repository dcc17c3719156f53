"""Reading and writing images, sequences and video."""
