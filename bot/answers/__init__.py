"""From what a user gives to the words of its board. Commands, the library and `serve` share it."""
