"""Text as arrays: its words, its sentences and how it uses them. Private."""
