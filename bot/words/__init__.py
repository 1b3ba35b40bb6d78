"""Word lists, and the search for words on a board."""
