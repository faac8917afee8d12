"""The solver at work, one step at a time."""
