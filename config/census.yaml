# The best thousand puzzles of the 10,000 commonest words. To count them all instead, add --keep 0.
#   scripts/run --config config/census.yaml --out runs/census
words:
  commonest: 10000
meaning:
  source: related
output:
  keep: 1000
