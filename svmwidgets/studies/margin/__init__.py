"""The linear machine: its margin, its slack, and a line of the student's own."""
