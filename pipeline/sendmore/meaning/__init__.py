"""Whether anyone wrote a phrase, and how well it stands alone. Private."""
