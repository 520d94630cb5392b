"""Reading the files that people bring: word lists and texts. Private."""
