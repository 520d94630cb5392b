# Phrases of the built-in corpus that add up in base 12:  scripts/run --config config/base-12.yaml
puzzles:
  base: 12
  all_digits: true       # twelve different letters
meaning:
  min_score: 0.2
