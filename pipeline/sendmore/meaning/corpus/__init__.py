"""The offline source: the phrases of a text. Private."""
