"""What each sign in `evidence.py` adds to the log-odds that a word suits a theme.

`scripts/benchmark theme-weights` fits them. Raise `RelatedSource.scale` with any change.
"""

BIAS = -5.89
WEIGHTS = {
    "like theme": 2.94,
    "like its things": 6.65,
    "bland": -4.93,
    "member": 0.63,
    "part": 1.4,
    "broader": -0.72,
    "like a rival": -0.7,
    "defines it": 0.26,
    "collocates": 0.43,
    "collocates and is like": -0.72,
    "shares an emoji": 0.22,
    "names its emoji": 0.64,
    "spelled alike": -0.61,
    "collocates apart": -0.12,
    "is it": -2.79,
    "pleasant": 1.25,
    "shares emoji with leaders": 0.32,
    "familiar": 0.44,
    "obscure": -0.16,
    "long": -0.6,
    "verb form": -3.32,
    "thing": 0.32,
    "time": -1.35,
    "adjective": -0.77,
    "name": -0.56,
    "like leaders": 4.94,
    "collocates with leaders": 0.45,
}
