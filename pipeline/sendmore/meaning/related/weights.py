"""What each sign in `evidence.py` adds to the log-odds that a word suits a theme.

`scripts/benchmark theme-weights` fits them. Raise `RelatedSource.scale` with any change.
"""

BIAS = -5.23
WEIGHTS = {
    "like theme": 4.14,
    "like its things": 3.94,
    "bland": -3.68,
    "member": 0.51,
    "part": 1.22,
    "broader": -1.17,
    "like a rival": -1.68,
    "comes faintly to mind": 3.25,
    "comes to mind": 1.69,
    "brings it to mind": 0.39,
    "can come to mind": -1.03,
    "comes to mind with leaders": 0.66,
    "brings leaders to mind": 1.86,
    "defines it": 0.13,
    "collocates": 0.44,
    "collocates and is like": -0.84,
    "shares an emoji": 0.31,
    "names its emoji": 0.22,
    "spelled alike": -0.35,
    "collocates apart": -0.11,
    "is it": -3.83,
    "pleasant": 1.81,
    "shares emoji with leaders": 0.13,
    "familiar": 0.34,
    "obscure": -0.27,
    "long": -0.66,
    "verb form": -4.93,
    "thing": 0.1,
    "time": -1.24,
    "adjective": -0.61,
    "name": -0.15,
    "like leaders": 4.95,
    "collocates with leaders": 0.46,
}
