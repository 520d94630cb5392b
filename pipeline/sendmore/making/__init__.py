"""`sendmore make`: a good set of puzzles in one go, with no run directory. Private."""
