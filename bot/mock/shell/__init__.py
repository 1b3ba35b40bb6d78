"""The phone's shell, and the programs that it can run."""
