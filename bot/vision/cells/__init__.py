"""Names the face in each cell of a known layout."""
