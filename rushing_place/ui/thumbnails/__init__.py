"""The interface of thumbnails."""
