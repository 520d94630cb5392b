"""Word sums: searching for them, solving them and explaining them. Private."""
