"""What a shot needs in order to render the same on any machine, and in any order."""
