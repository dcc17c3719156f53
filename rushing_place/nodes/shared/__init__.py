"""Small groups that materials are built from: bands, noise, colour shifts and shadows."""
