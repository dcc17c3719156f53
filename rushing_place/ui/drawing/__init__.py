"""What is in the panels. It needs the effects, and so is imported only when it is drawn."""
