"""What sets one game apart from another: profiles, scoring, gravity and puzzles."""
