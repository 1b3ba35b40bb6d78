"""What play writes to disk: learned state, recordings and their event logs."""
