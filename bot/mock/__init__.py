"""A game and a phone to run it on, for the demo, the tests and the benchmarks."""
