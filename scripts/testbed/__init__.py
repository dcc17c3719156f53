"""What scripts and tests share: scenes with known answers, and the measures taken of them."""
