"""What the benchmarks and the tests share: scenes with known answers, and the measures."""
