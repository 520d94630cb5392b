"""Finding puzzles among words, in bulk: planning, screening and solving. Private."""
