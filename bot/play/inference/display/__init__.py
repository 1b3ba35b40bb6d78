"""What the score and the word counter say about each attempt."""
