"""Keeps out of a classroom the phrases that are grim, adult or unkind, though no word of them is.

Nobody chose a composed phrase and there are plenty more, so this errs on the side of leaving out.
"""

import re
from collections.abc import Collection, Sequence

import numpy as np

from sendmore.meaning.language.classes import CLASSES
from sendmore.meaning.language.model import Flags, Model, model_for

#: Kinds of word, each with a letter. A word has the letter of every kind that lists it.
_KINDS = {
    "Y": "i you he she we they me him her us them myself yourself himself herself",
    "M": "my your his her our their",
    "I": """am is are was were be been look looks looked seem seems seemed smell smells sound
        sounds get gets got getting feel feels felt became become becomes""",
    # Unkind, when said of someone.
    "U": """fat thin skinny heavy chubby obese overweight bald old short slow thick dense dull
        simple cheap easy loose hot high sober strange odd weird creepy gross nuts crazy mad pig
        pigs cow cows rat rats dog dogs animal animals snake whale joke mess trash garbage""",
    # Groups of people, of whom nothing general should be said.
    "G": """women men woman man girls ladies wives husbands male males female females race races
        racial ethnic tribal gender genders gay gays straight queer trans blacks whites natives
        immigrants immigrant foreigners illegals jews muslims christians arabs asians indians
        mexicans liberals conservatives democrats republicans atheist atheists""",
    "N": "not cannot never nobody",
    "C": "black white brown yellow red colored coloured",
    # Touching, showing and wanting.
    "T": """touch touches touched touching rub rubs rubbed rubbing lick licks licked licking kiss
        kisses kissed kissing stroke strokes grab grabs grabbed squeeze squeezes spread spreads
        suck sucks sucked bite bites ride rides blow blows love loves loved like likes liked want
        wants wanted admire enjoy enjoys taste tastes feel feels felt show shows showed bare
        remove removes drop drops rip rips eat eats ate eating use uses used""",
    # Private, when they are somebody's.
    "V": """balls nuts buns melons cherry package junk rear behind bottom bottoms pants panties bra
        skirt skirts shorts clothes bed bedroom lover lovers load hole holes meat sausage tool
        member diaper diapers rack curves virginity period""",
    # Doing harm, if it is to a person or a part of one.
    "H": """hit hits beat beats beaten cut cuts chop chops burn burns burned burnt shoot shoots shot
        hang hangs hanged hung drown drowns choke chokes slap slaps smack punch punches kick kicks
        whip whips bury buried eat eats ate eating cook cooks sell sells sold buy buys break broke
        broken rip rips crush smash""",
}
_PERSON, _BODY, _CONTENT, _PLEASANT = "P", "B", "W", "L"  # kinds that come from the model's traits

# A phrase is matched as its words' letters, each word's between < and >, with its spelling after.
_ANY = r"(?:<[^>]*>\w+ )*?"
_LIGHT = rf"(?:<[^>{_CONTENT}]*>\w+ )*?"  # only small words between


def _word(kinds: str) -> str:
    return rf"<[^>]*[{kinds}][^>]*>\w+ "


_UNFIT = re.compile(
    "|".join(
        [
            _word("YPM") + _ANY + _word("I") + _ANY + _word("U"),  # YOU LOOK FAT
            _word("U") + _word("P"),  # FAT KIDS
            _word("N") + _ANY + _word("L"),  # HE IS NOT HAPPY
            _word("G"),
            _word("C") + _word("P"),  # WHITE PEOPLE
            _word("T") + _ANY + _word("B"),  # LICK HER FACE
            _word("M") + _ANY + _word("V"),  # HIS PANTS
            _word("H") + _LIGHT + _word("YPB"),  # BEARS EAT BABIES
        ]
    )
)
_SAYINGS = re.compile(
    r"""\b(?:
    (?:get|gets|got|getting)\ (?:laid|high|wasted|stoned|lost|lucky|smashed|naked)
    | (?:sleep|sleeps|slept|sleeping)\ (?:with|together|around)
    | (?:make|makes|made|making)\ (?:love|out|babies)
    | (?:take|takes|took|taking|end|ends|ended|lose|loses|lost)\ (?:\w+\ )?(?:own\ )?(?:life|lives)
    | (?:turn|turns|turned)\ (?:me|you|him|her)\ on
    | (?:pass|passes|passed)\ (?:away|out)
    | (?:blow|blows|blew)\ (?:up|job)
    | (?:draw|draws|drew|spill|spills|shed|sheds)\ blood
    | (?:nobody|no\ one)\ (?:likes|loves|wants|needs|liked|loved)\ (?:me|you|him|her)
    | shut\ (?:up|your\ (?:mouth|face))
    | stop\ (?:breathing|living|eating$)
    | (?:go|goes|went)\ to\ (?:heaven|hell) | gone\ to\ heaven
    | (?:hook|hooked|knocked)\ up | one\ night\ stand | dog\w*\ style | adult\ \w+
    | heart\ (?:attack|failure)s? | cardiac\ arrests? | body\ (?:bag|count|part)s?
    | metal\ jacket | mugg(?:ed|ing)
    | twin\ towers | trade\ cent(?:er|re) | smok\w+\ (?:pot|weed|grass|joints?|crack)
    )\b""",
    re.VERBOSE,
)
_MOST_GRIM, _MOST_UNPLEASANT = 0.5, 0.45


def are_fit_for_class(phrases: Sequence[Sequence[str]], chosen: Collection[str] = ()) -> Flags:
    """Whether each phrase, in capitals, is fit to give to children.

    A word that the user has `chosen` is held against none, though what is said with it may be.
    """
    words = sorted({word for phrase in phrases for word in phrase})
    model = model_for(words)
    is_grim = model.traits["grim"] > _MOST_GRIM
    is_grim |= model.traits["unpleasant"] > _MOST_UNPLEASANT
    is_name = model.classes[:, CLASSES.index("name")] > 0.45
    if any(is_name[words.index(word)] for word in set(chosen) & set(words)):
        is_grim |= model.traits["unpleasant"] > 0  # it may be somebody's in the class
    grim = {word for word, is_so in zip(words, is_grim, strict=False) if is_so} - set(chosen)
    marked = {
        word: f"<{kinds.replace('G', '') if word in chosen else kinds}>{word} "
        for word, kinds in zip(words, _kinds_of(words, model), strict=True)
    }
    return np.array(
        [
            grim.isdisjoint(phrase)
            and not _UNFIT.search("".join(map(marked.__getitem__, phrase)))
            and not _SAYINGS.search(" ".join(phrase).lower())
            for phrase in phrases
        ],
        bool,
    )


def _kinds_of(words: Sequence[str], model: Model) -> list[str]:
    members = {letter: set(listed.upper().split()) for letter, listed in _KINDS.items()}
    traits = {_PERSON: "person", _BODY: "body", _CONTENT: "content", _PLEASANT: "pleasant"}
    for letter, trait in traits.items():
        shares = zip(words, model.traits[trait], strict=False)
        members[letter] = {word for word, share in shares if share > 0.4}
    names = zip(words, model.classes[:, CLASSES.index("name")], strict=False)
    members["Y"] |= {word for word, share in names if share > 0.45}
    members[_PERSON] |= {"PEOPLE", "FOLKS"}  # which WordNet files under groups
    return ["".join(letter for letter, own in members.items() if word in own) for word in words]
