"""Makes boards: puzzles that hold given words, and random ones."""
