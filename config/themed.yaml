# Sums of up to five planets:  scripts/run --config config/themed.yaml
words:
  files: [planets.txt]
puzzles:
  max_addends: 5
meaning:
  source: none           # the theme gives the meaning
