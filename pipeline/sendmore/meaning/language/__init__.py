"""A model of English phrases, made of the built-in tables. Private."""
