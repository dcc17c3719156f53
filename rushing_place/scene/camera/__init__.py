"""Adding, choosing and setting cameras."""
