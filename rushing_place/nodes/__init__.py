"""Material, world and geometry node groups, written with nodebpy. They run only in the build."""
