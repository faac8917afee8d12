"""One study for each panel. `base` is what they are built from, and `drawing` what they share."""
