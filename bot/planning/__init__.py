"""Which words and moves a board offers. It is pure, and `solve` and `play` share it."""
