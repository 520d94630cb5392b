"""A run: its inputs, its directory, and what the user sees of it. Private."""
