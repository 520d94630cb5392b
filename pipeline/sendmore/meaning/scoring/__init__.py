"""How good a phrase is that someone wrote, and whether it is kept. Private."""
