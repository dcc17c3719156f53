"""The interface of trees."""
