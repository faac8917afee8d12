"""A study in use: all that changes while a panel is open, and how it is saved."""
