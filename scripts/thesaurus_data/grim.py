"""Which words are unfit for a classroom, by subject, and which are unkind beside a name."""

from collections.abc import Collection, Iterator
from importlib.metadata import distribution
from pathlib import Path

from thesaurus_data.synsets import KINDS, WordNet

# A word is of a subject if it mostly means a kind of one of the senses, or if it is listed. The
# lists are model-labelled, and hold what WordNet files elsewhere.
_SENSES = {
    "sex": """sexual_activity.n1 sexual_desire.n1 genitalia.n1 reproductive_organ.n1 prostitute.n1
        erogenous_zone.n1 undergarment.n1 body_waste.n1 contraceptive.n1 homosexual.n1 libertine.n1
        copulate.v1 excrete.v1 undress.v1 sexy.a1 pornography.n1""",
    "drugs": """drug_of_abuse.n1 narcotic.n1 drunkard.n1 addict.n2 drunkenness.n1 gambling.n1
        barroom.n1 sedative.n1 hallucinogen.n1 intoxicated.a1 roll_of_tobacco.n1""",
    "death": """death.n1 death.n2 dead_person.n1 corpse.n1 burial.n1 die.v1 grave.n2 cemetery.n1
        coffin.n1 mourner.n1""",
    "violence": """crime.n1 criminal.n1 killing.n2 killer.n1 weapon.n1 ammunition.n1 violence.n1
        explosive_device.n1 military_action.n1 correctional_institution.n1 prisoner.n1 terrorist.n1
        maltreatment.n1 torture.n5 kill.v1 injure.v1 torture.v2 instrument_of_execution.n1""",
    "disease": """ill_health.n1 injury.n1 disorder.n1 symptom.n1 sick_person.n1 disability.n1
        surgical_procedure.n1""",
    "unkind": """unpleasant_person.n1 bad_person.n1 simpleton.n1 unfortunate.n1 coward.n1
        deceiver.n1 idler.n1 swine.n1 waste.n1 dirt.n2 stench.n1 untidy.a1 awkward.a2
        ill-natured.a1 foolish.a1 stupid.a1 domineering.a1 dirty.a1 ugly.a1 malodorous.a1 fat.a1
        thin.a2 stingy.a1 cowardly.a1 idle.a1 impolite.a1 uninteresting.a1 unattractive.a1
        careless.a1 incompetent.a2 inferior.a2 maladroit.a1 unfashionable.a1 worthless.a1
        tasteless.a2 disrespectful.a1 insane.a1 pretentious.a1 complaining.a1 intrusive.a1""",
}
_LISTED = {
    "sex": """abortion abort adultery adulterous affair anal anus arouse arousal bawdy bedded bikini
        bisexual bondage bosom bowel bra breast brothel busty butt buttock carnal castrate celibacy
        celibate cervix cervical chastity circumcise cleavage climax conceive concubine condom
        crotch divorce divorcee alimony ecstasy embryo enema erect erection erotic escort eunuch
        fertility fetal fetish fetus flirt foetus fondle foreplay fornicate gay genital gestation
        groin grope harem heterosexual homosexual hooker horny impotent infertile intercourse
        intimacy intimate kinky lesbian lewd libido lingerie lover lust lustful menopause menstrual
        miscarriage mistress monogamy naked naughty nipple nude nudist nudity obscene orgasm ovary
        panties pervert pimp placenta playboy polygamy polygamous pregnancy pregnant prenatal
        promiscuous prostate puberty pubic queer rectal rectum seduce seductive semen sensual sex
        sexual sexy sleazy sperm steamy stripper striptease tampon testicle thong topless trimester
        unborn undress urinal urine uterus virgin virginity vibrator womb caress caesarean poop pee
        fart""",
    "drugs": """addict addiction addictive alcohol alcoholic ale ashtray bartender beer booze
        bourbon brandy brewery cannabis casino champagne cigar cigarette cocaine cocktail distillery
        dope drug drunk drunken gamble gambler gin hangover hashish heroin intoxicate junkie keg
        lager liquor marijuana martini meth nicotine opium overdose poker pub roulette rum saloon
        sherry smoker smoking sober steroid stoned tavern tequila tipsy tobacco vodka whiskey whisky
        wine winery""",
    "death": """autopsy bereaved burial bury cadaver carcass casket casualty cemetery coffin coroner
        corpse cremate crypt dead deadly death deathly deceased demise die doom doomed drown dying
        embalm epitaph eulogy euthanasia famine fatal fatality funeral gallows grave gravestone
        graveyard grief grieve hearse hell lethal lifeless morbid morgue mortal mortality mortuary
        mourn obituary orphan orphanage perish satan satanic starve starvation stillborn suicidal
        suicide suffocate tomb tombstone undertaker widow widower""",
    "violence": """abduct abuse abusive ammo arson assassin assassinate assault atrocity attack
        attacker behead bleed blood bloodshed bloody bomb bomber bombing brutal brutality bullet
        butchery cannibal carnage choke combat crime criminal cruel cruelty execute execution
        firearm gang gangster genocide gore gory grenade gun gunfire gunman gunpoint gunshot hanged
        hitler holocaust homicide hostage inmate jail kidnap kill killer lynch mafia maim massacre
        missile murder murderous mutilate nazi noose pistol poison prison racism racist revenge
        rifle riot shoot shooter shooting shotgun slain slaughter slave slavery slay sniper spank
        stab strangle terror terrorism torture victim violence violent war warfare warhead weapon
        wound""",
    "disease": """aids ailment amputate bacteria cancer cancerous chemo clinical coma contagious
        cripple diarrhea disease diseased dementia epidemic fever flu ill illness infect infection
        infectious injure injury insane insanity leper malignant nausea pandemic paralyze plague
        puke pus sick sickly sickness surgery syndrome toxic trauma tumor ulcer vomit""",
    "unkind": """aged aging ancient ape ass baboon bald beast belly bloated bore bovine brat chubby
        clown cow creep crone dirt dog donkey dork drool dull dummy dwarf elderly fat fatty flab
        flabby fossil freak gas geek goat greasy grub hag hairy heavy hippo hog huge idle infant
        jerk large leech lizard loser louse maggot mole monkey monster mule nag needy nerd nobody
        nuts obese odd odor odour ogre old older oldest overweight pale pest pig pimple plain plump
        poor rat reptile runt senile senior sewage shrew simple skinny skunk slime slob sloth slow
        slug smell smelly snake snore snot sow spoiled stale sweat sweaty swine tart thick toad
        toilet tramp trash troll unloved unwed vermin wart weasel weed weight whale witch worm
        wrinkle wrinkly zero zombie cheap last least less single mean belated unmarried dump dense
        ditzy flaky goofy grubby haughty klutzy lanky nerdy nosy scruffy shabby shifty smug snooty
        snotty spineless tacky cranky whiny""",
}
# WordNet puts these under a subject, though they are nearly always harmless.
_HARMLESS = """aura blockbuster boxer butcher cartridge complaint defense defence engagement erase
    gaming hood hugging kissing lance pairing pants patient pile pirate punk raider runner scare
    sense shell shot sneezing soaked spirit spot stay vault vintage zombie congestion frenzy"""
_LEAST_SHARE = 0.5
_MOST_UNKIND_FEELING = -0.5  # on VADER's scale, from -4 to 4


def grim_words(wordnet: WordNet, dictionary: Collection[str]) -> dict[str, set[str]]:
    """The dictionary's words, which are in small letters, of each subject."""
    listed = {subject: set(words.split()) for subject, words in _LISTED.items()}
    listed["unkind"] |= set(_unpleasant_words())
    bases = {word: {b for part in "nva" for b in wordnet.bases(word, part)} for word in dictionary}
    found = {}
    for subject, names in _SENSES.items():
        keys = wordnet.closure(wordnet.named(names), (*KINDS, "&"))

        def is_so(name: str, keys: set[str] = keys) -> bool:
            senses = wordnet.senses.get(name, {})
            return sum(senses[key] for key in senses.keys() & keys) > _LEAST_SHARE * sum(
                senses.values()
            )

        found[subject] = listed[subject] | {
            word
            for word in dictionary
            if is_so(word)
            or (word not in wordnet.senses and any(map(is_so, bases[word])))
            or (bases[word] & listed[subject] and not _is_word_of_its_own(word, wordnet))
        }
        if subject != "unkind":
            found[subject] -= {word + ending for word in _HARMLESS.split() for ending in ("", "s")}
    return found


def _is_word_of_its_own(word: str, wordnet: WordNet) -> bool:
    """Whether it only looks like a comparative, as BUTTER does."""
    return word in wordnet.senses and word.endswith(("er", "est"))


def _unpleasant_words() -> Iterator[str]:
    lexicon = distribution("vaderSentiment").locate_file("vaderSentiment/vader_lexicon.txt")
    for line in Path(str(lexicon)).read_text(encoding="utf-8").splitlines():
        word, feeling, *_ = line.split("\t")
        if word.isalpha() and float(feeling) <= _MOST_UNKIND_FEELING:
            yield word
