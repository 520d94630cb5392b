"""The classes and traits of English words that the tables hold and the grammar speaks of."""

OPEN_CLASSES = (
    "noun",  # DOG
    "nouns",  # DOGS
    "name",  # ANNA
    "adjective",
    "adverb",
    "verb",  # GIVE
    "verbs",  # GIVES
    "past",  # GAVE
    "participle",  # GIVEN
    "gerund",  # GIVING
)

#: A word that is listed here has no other class than those that list it.
CLOSED_CLASSES = {
    "the": "the",
    "a": "a an",
    "my": "my your his her its our their thy",
    "this": "this that each every another one",
    "these": "these those both many few several",
    "some": "some any no more most enough less much all",
    "number": """two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
        ninety""",
    "hundred": "hundred thousand million billion trillion dozen",
    "ranked": "own other same next last first second third only whole",
    "of": "of",
    "to": "to",
    "preposition": """about above across after against along amid among around at before behind
        below beneath beside between beyond by despite down during for from in inside into like near
        off on onto outside over past per since through throughout till toward towards under until
        up upon via with within without""",
    "particle": "up out off down away back over around along on in",
    "and": "and or",
    "joiner": """but nor that which whom whose when while why how whether if unless
        because although though than as whereas so yet then thus however therefore since until
        either neither whatever whenever wherever whoever such else also even rather whilst""",
    "who": "who",
    "where": "where",
    "what": "what",
    "modal": "will would shall should can cannot could may might must",
    "do": "do does did",
    "have": "have has had",
    "be": "be",
    "been": "been being",
    "am": "am",
    "is": "is was",
    "are": "are were",
    "i": "i",
    "we": "we you they",
    "he": "he she it",
    "me": """me him her us them you it myself yourself himself herself itself ourselves
        themselves""",
    "someone": """someone somebody something anyone anybody anything everyone everybody everything
        nobody nothing""",
    "not": "not",
    "very": "very so too quite almost really pretty more most",
    "never": "never always just still often only really",
    "please": "please",
    "here": """here there now today tonight tomorrow again forever together home soon inside outside
        everywhere anywhere ahead first""",
    "noise": "oh ah uh um er eh hmm huh yeah yes ok okay hey ha",
}

SMALL_WORDS = frozenset(" ".join(CLOSED_CLASSES.values()).upper().split())

#: Words of the closed classes that have open ones too.
ALSO_OPEN = {
    "back": "noun adjective",
    "do": "verb",
    "does": "verbs",
    "did": "past",
    "have": "verb",
    "has": "verbs",
    "had": "past",
    "home": "noun",
    "like": "verb",
    "past": "noun adjective",
    "pretty": "adjective",
    "second": "noun",
    "today": "noun",
    "tomorrow": "noun",
}

EDGE_CLASS = "edge"  # of the start and the end of a sentence
CLASSES = (*OPEN_CLASSES, *CLOSED_CLASSES, EDGE_CLASS)

#: Each is from 0 to 1.
TRAITS = (
    "bare",  # a noun that needs no article: MONEY
    "counted",  # one that takes A: DOG
    "alive",  # a person or an animal
    "person",
    "body",  # a part of one
    "time",  # WEEK
    "transitive",  # a verb that takes an object: SEND
    "intransitive",  # one that can do without: SLEEP
    "giving",  # one that takes two: TELL ME STORIES
    "linking",  # FEEL GOOD
    "wanting",  # WANT TO GO
    "starting",  # START GOING
    "ordering",  # one that often opens a sentence, as an order: TAKE
    "vivid",  # of something to see, hear or touch: APPLE, JUMP
    "pleasant",
    "unpleasant",
    "grim",  # of death, crime, war, illness, drink, drugs or sex, in its usual senses
)
