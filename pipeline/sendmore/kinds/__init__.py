"""The kinds of cryptarithm, and all that differs between them. Private."""
