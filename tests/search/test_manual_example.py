"""The example in docs/search.md uses internal names, which nothing else would keep true."""

from pages import ROOT, blocks


def test_the_example_finds_a_problem():
    (example,) = blocks(ROOT / "docs" / "search.md", "python")
    exec(example, names := {})
    assert names["problem"].auxiliaries
