"""Solvers for other word games. Private."""
