from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sendmore.batch.solvers import FIELDS
from sendmore.errors import BadInput
from sendmore.settings.defaults import default_yaml
from sendmore.settings.loading import KEYS, load_settings
from sendmore.settings.model import PATH_FIELDS


@pytest.fixture
def load(tmp_path):
    def from_text(text, *assignments, encoding="utf-8", **flags):
        (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
        return load_settings(
            tmp_path / "mine.yaml", assignments, {f"--{k}": v for k, v in flags.items()}
        )

    return from_text


def test_the_file_then_set_then_flags(load):
    text = "words: {min_length: 4, max_length: 9}\noutput: {limit: 1}"
    loaded = load(text, "words.max_length=6", "output.limit=2", limit=3)
    assert (loaded.words.min_length, loaded.words.max_length, loaded.output.limit) == (4, 6, 3)
    assert loaded.puzzles == load_settings().puzzles


@pytest.mark.parametrize("text", ["", "# nothing\n", "---\n", "words:\n", default_yaml()])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_that_mean_the_defaults(load, text, encoding):
    assert load(text.replace("\n", "\r\n"), encoding=encoding) == load_settings()


def test_settings_pasted_from_a_web_page(load):
    pasted = load("words:\n\xa0\xa0exclude:\xa0[“no”,\xa0‘on’]\nmeaning: {source: “none”}")
    assert pasted == load("words: {exclude: [no, on]}\nmeaning: {source: none}")


def test_words_stay_words(load):
    loaded = load(
        "words: {exclude: [no, on, null, true, 1e3], family_friendly: no}\npuzzles: {sum: yes}"
    )
    assert loaded.words.exclude == ["no", "on", "null", "true", "1e3"]
    assert (loaded.puzzles.sum, loaded.words.family_friendly) == ("YES", False)
    for given_as in ("no,on", "[no, on]"):
        assert load("", f"words.exclude={given_as}").words.exclude == ["no", "on"]
    assert load("puzzles: {sum: x}", "puzzles.sum=null").puzzles.sum is None


def test_paths_are_relative_to_their_file(load, tmp_path):
    loaded = load(
        "words: {files: a.txt}\nmeaning.corpus.paths: [b, '-', ~/c]", "output.directory=d"
    )
    assert loaded.words.files == [str(tmp_path / "a.txt")]
    assert loaded.meaning.corpus.paths == [str(tmp_path / "b"), "-", str(Path.home() / "c")]
    assert loaded.output.directory == "d"


def test_plugin_settings_merge(load):
    loaded = load("meaning: {plugins: {mine: {a: 1, b: [no]}}}", "meaning.plugins.mine.c=true")
    assert loaded.meaning.plugins == {"mine": {"a": 1, "b": ["no"], "c": True}}


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "words:\n  min_lenght: 3",
            "line 2: there is no setting words.min_lenght; did you mean words.min_length",
        ),
        ("base: 3", "did you mean puzzles.base"),
        (
            "puzzles:\n  base: 3\n  solutions: uniq",
            "line 3: puzzles.solutions .* did you mean unique",
        ),
        ("puzzles:\n\n  base: ten", "line 3: puzzles.base should be a whole number, not 'ten'"),
        ("puzzles: {base: 17}", "puzzles.base should be less than or equal to 16"),
        ("puzzles: {sum: two words}", "puzzles.sum should be one word"),
        ("cluster: {sum_checkers: all}", "should be 'auto' or should be a whole number"),
        ("words: {family_friendly: maybe}", "should be true or false"),
        (
            "words: {min_length: 5, max_length: 4}",
            r"words.min_length \(5\) is above words.max_length \(4\)",
        ),
        ("words:\n\tmin_length: 3", "line 2: YAML allows no tab"),
        ("words: {}\npuzzles: {}\nwords: {}", "line 3: words is already set on line 1"),
        ("words: 3", "words should hold settings"),
        ("- a list", "the file should hold settings"),
        ("words: [", "not valid YAML"),
        (BOMB, "once aliases are expanded"),
        ("a: &a [*a]", "nested"),
        ("[" * 5000, "nested"),
        ("#" * (2 << 20), "larger than 1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_mistakes_are_named(load, text, message):
    with pytest.raises(BadInput, match=message):
        load(text)


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("words.min_length", "KEY=VALUE"),
        ("word.files=a", "did you mean words.files"),
        ("output.limit=0", "--set output.limit"),
    ],
)
def test_mistakes_in_set_are_named(assignment, message):
    with pytest.raises(BadInput, match=message):
        load_settings(None, [assignment])


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(
    st.sampled_from([*KEYS, "words", "", "meaning.plugins.a.b.c"]),
    st.text("[]{}:,-&*a1 \n'~<.", max_size=9),
)
def test_any_value_is_taken_or_refused(key, value):
    try:
        assert load_settings(None, [f"{key}={value}"]).words.min_length >= 1
    except BadInput as refusal:
        assert "\n" not in str(refusal)


def test_the_fields_that_name_word_lists_are_those_of_the_games():
    assert {f.name for own in FIELDS.values() for f in own if f.kind == "list"} == PATH_FIELDS
