"""The shapes of a whole English phrase, as a small grammar.

A symbol in capitals has alternatives, parted by `|`. Any other is a class of word, perhaps with
traits that the word must have: `noun+bare` fits MONEY but not DOG. A number opens an alternative
that is less usual, and says how far it is believed, from 0 to 1.
"""

from typing import NamedTuple

#: What a phrase can be as a whole.
SHAPES = ("ORDER", "STATEMENT", "QUESTION", "THING", "SETTING")

_RULES = {
    # ENJOY YOUR GARDEN
    "ORDER": """DO | please DO | .5 never DO | .7 do not DO | .4 DO please | .4 DO and DO
        | .5 please do not DO""",
    # HE SEES THE LIGHT
    "STATEMENT": """he SINGULAR_VERB | .5 ONE_SUBJECT SINGULAR_VERB | i FIRST_VERB | we PLURAL_VERB
        | .5 MANY_SUBJECTS PLURAL_VERB | .3 here is ONE | .3 here are MANY""",
    "ONE_SUBJECT": "someone | .5 this | .3 name | ONE_BASE",
    "MANY_SUBJECTS": "MANY_BASE | .3 these",
    "SINGULAR_VERB": """DOES | is STATE | ANY_VERB | .6 never DOES | .5 have DONE
        | .5 do not DO""",
    "PLURAL_VERB": "DO | are STATE | ANY_VERB | .6 never DO | .5 have DONE | .5 do not DO",
    "FIRST_VERB": """DO | am STATE | .3 is STATE | ANY_VERB | .6 never DO | .5 have DONE
        | .5 do not DO""",
    "ANY_VERB": ".7 DID | .4 never DID | .7 modal DO | .5 modal not DO | .4 modal never DO",
    # DO YOU FEEL LUCKY
    "QUESTION": """do we DO | .5 do he DO | modal we DO | modal i DO | .5 modal he DO | are we STATE
        | is he STATE | am i STATE | .5 is ONE_SUBJECT QUALITY | .6 who SINGULAR_VERB
        | .5 where is ONE_BASE | .5 where are MANY_BASE | .5 where are we""",
    # THREE HOUR FLIGHT
    "THING": """ONE | MANY | .5 COUNTED | .3 COUNTED PLACE | .6 BARE and BARE
        | .3 ONE_BASE and ONE_BASE | .5 adjective and adjective | .5 very these PLURAL
        | .5 what a COUNTED""",
    # UNDER THE STARS
    "SETTING": "PLACE | .3 very QUALITY | .3 GERUND",
    "ONE": "ONE_BASE | .4 ONE_BASE PLACE | .5 ONE_BASE of OBJECT_BASE",
    "MANY": "MANY_BASE | .4 MANY_BASE PLACE | .5 MANY_BASE of OBJECT_BASE",
    "ONE_BASE": """DEFINITE SINGULAR | a COUNTED | .6 this SINGULAR | MASS | .8 some MASS
        | .2 some SINGULAR""",
    "MANY_BASE": """DEFINITE PLURAL | PLURAL | .6 these PLURAL | .8 some PLURAL | .6 NUMBER PLURAL
        | .3 a these PLURAL""",
    "DEFINITE": "the | my | .4 the ranked | .4 my ranked",
    "NUMBER": "number | .5 number hundred | .5 number some",
    "BARE": "MASS | PLURAL",
    "SINGULAR": "noun | MODIFIERS noun",
    "COUNTED": "noun+counted | MODIFIERS noun+counted",
    "MASS": "noun+bare | MODIFIERS noun+bare",
    "PLURAL": "nouns | MODIFIERS nouns",
    "MODIFIERS": """ADJECTIVE | .4 noun | .1 name | .5 ADJECTIVE ADJECTIVE | .4 ADJECTIVE noun
        | .08 noun noun | .4 very adjective | .3 number noun+time | .2 adverb participle""",
    "ADJECTIVE": "adjective | .3 participle | .2 gerund",
    "OBJECT_BASE": "ONE_BASE | MANY_BASE | .7 me | .5 someone | .2 name | .2 this",
    "OBJECT": "OBJECT_BASE | .4 OBJECT_BASE of OBJECT_BASE | .4 BARE and BARE",
    "PLACE": "preposition OBJECT | to OBJECT",
    "QUALITY": "adjective | very adjective | .3 adverb adjective | .4 participle",
    "HOW": "here | .5 adverb | .6 PLACE | .4 very adverb | .5 this noun+time",
    "STATE": """QUALITY | .7 OBJECT | .6 PLACE | .6 here | .6 GERUND | .5 not QUALITY
        | .4 not OBJECT | .4 QUALITY HOW | .5 never QUALITY""",
    "DO": "VERB | be STATE",
}
# What can follow a verb, whatever its form.
_VERB_PHRASE = """{0}+transitive OBJECT | .6 {0}+transitive OBJECT HOW | .6 {0}+intransitive
    | .6 {0}+intransitive HOW | .6 {0} particle | .6 {0} particle OBJECT | .4 {0} particle HOW
    | .6 {0}+transitive OBJECT_BASE particle | .7 {0}+giving me OBJECT | {0}+linking QUALITY
    | .8 {0}+wanting to DO | .6 {0}+starting GERUND"""
_FORMS = {"VERB": "verb", "DOES": "verbs", "DID": "past", "DONE": "participle", "GERUND": "gerund"}


class Alternative(NamedTuple):
    """One way to make a symbol."""

    belief: float
    symbols: tuple[str, ...]


def _alternatives(rule: str) -> list[Alternative]:
    return [
        Alternative(float(first), tuple(rest))
        if first.startswith(".")
        else Alternative(1.0, (first, *rest))
        for first, *rest in map(str.split, rule.split("|"))
    ]


GRAMMAR = {symbol: _alternatives(rule) for symbol, rule in _RULES.items()} | {
    symbol: _alternatives(_VERB_PHRASE.format(form)) for symbol, form in _FORMS.items()
}
