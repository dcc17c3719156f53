"""The operators, a file for each action. Each is a thin shell around a plain function."""
