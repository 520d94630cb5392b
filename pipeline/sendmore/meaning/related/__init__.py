"""The source `related`: how well words belong together, and to a theme. Private."""
