"""Letters, the built-in dictionary, and which words may take part. Private."""
