"""From pixels to a board, a score and a clock."""
