"""The kinds with searches of their own, on a private Ray."""

import pytest

import sendmore
from running import lines_in
from sendmore.words.dictionary import common_words


@pytest.mark.parametrize("kind", ["product", "long_multiplication"])
def test_both_engines_give_the_same(cli, kind):
    words = {*common_words()[::10], *"MAD SET WAS HAT EAR TREES".split()}
    (cli.folder / "words.txt").write_text("\n".join(words))
    local = sendmore.generate(words, kind=kind)
    cli.generate("--kind", kind, "--source", "none", "--words", "words.txt")
    assert len(local) > 0
    assert sorted(lines_in(cli.run)) == sorted(lines_in(local.path))
