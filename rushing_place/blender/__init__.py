"""What any feature needs of Blender: building trees, drivers, scratch data and saved names."""
