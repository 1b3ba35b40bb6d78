"""Levels of games with a mission: how they are dealt, how tiles fall, and the rules of play."""
