"""What each sign in `evidence.py` adds to the log-odds that a word suits a theme.

`scripts/benchmark theme-weights` fits them. Raise `RelatedSource.scale` with any change.
"""

BIAS = -6.16
WEIGHTS = {
    "like theme": 4.39,
    "like its things": 3.33,
    "bland": -3.06,
    "member": 0.69,
    "part": 0.97,
    "broader": -1.09,
    "like a rival": -1.82,
    "comes faintly to mind": 3.49,
    "comes to mind": 1.11,
    "has it as a topic": 0.66,
    "has it as a topic, unrecalled": 1.89,
    "has leaders as topics": 2.37,
    "can come to mind": -0.57,
    "comes to mind with leaders": 1.66,
    "brings leaders to mind": 0.34,
    "defines it": 0.13,
    "collocates": 0.43,
    "collocates and is like": -0.85,
    "shares an emoji": 0.25,
    "names its emoji": 0.28,
    "spelled alike": -0.55,
    "collocates apart": -0.09,
    "is it": -3.58,
    "pleasant": 1.77,
    "shares emoji with leaders": 0.17,
    "familiar": 0.42,
    "obscure": -0.24,
    "long": -0.71,
    "verb form": -4.47,
    "thing": 0.12,
    "time": -0.87,
    "adjective": -0.71,
    "name": -0.19,
    "like leaders": 4.51,
    "collocates with leaders": 0.43,
}
