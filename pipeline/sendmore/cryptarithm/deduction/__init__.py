"""Solving an addition as a person would, to explain it and to grade it. Private."""
