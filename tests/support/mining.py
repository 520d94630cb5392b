"""Reads texts in this process, without Ray."""

from sendmore.meaning.corpus.index import Corpus
from sendmore.meaning.corpus.scanning import PhraseRule, scan
from sendmore.meaning.text.chunks import in_chunks
from sendmore.meaning.text.tokens import word_keys
from sendmore.reading.texts import passages_in
from sendmore.words.admission import WordRule


def any_lengths(lengths):
    return lengths[:, 0] > 0


def read_corpus(paths, folder, family_friendly=False, length=3):
    """With every phrase, whether or not it could be a sum."""
    rule = PhraseRule(WordRule(3, 30, family_friendly=family_friendly), [length], 64, any_lengths)
    chunks = in_chunks(passages_in(list(map(str, paths))))
    return Corpus.gather((scan(chunk, rule) for chunk in chunks), folder / "clean-text")


def sightings_in(path, folder=None, **options):
    """By phrase, in small letters."""
    corpus = read_corpus([path], folder or path.parent, **options)
    (records,) = corpus.phrases.values()
    found = corpus.sightings(word_keys(corpus.words)[records["words"]])
    return {" ".join(seen.words).lower(): seen for _, sightings in found for seen in sightings}


def phrases_in(path, folder=None, **options):
    return {phrase: seen.evidence for phrase, seen in sightings_in(path, folder, **options).items()}
