# Every unique puzzle in a whole dictionary. It takes hours and terabytes, so ask first:
#   scripts/run --config config/census.yaml --dry-run
words:
  files: [/usr/share/dict/words]
meaning:
  source: none
output:
  format: none           # follow it with `sendmore tail`
