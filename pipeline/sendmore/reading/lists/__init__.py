"""The forms of word lists, one module each. `word_lists` has the table of them."""
