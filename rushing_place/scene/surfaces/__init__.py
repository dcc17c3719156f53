"""What the features that change an object's materials share."""
