"""PYTHONPATH=tools python -m contests BENCHMARKS STORE"""

import argparse
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from contests.corpus import DATA, published
from contests.indexing import views_of_each, write_index
from contests.prior import prior
from contests.recall import recall
from contests.training import generated_examples, real_examples, trained
from tgfast.language import InputError
from tgfast.language.problem import Problem
from tgfast.propose.request import band_of
from tgfast.store.reading import Store
from tgfast.store.records import Finding
from tgfast.store.sampling import select

_GENERATED = 2000


def main() -> None:
    parser = argparse.ArgumentParser(description="Makes the prior, the index and the taste again.")
    parser.add_argument("benchmarks", type=Path, help="the folder of the outside problem sets")
    parser.add_argument("generated", type=Path, help="a store of the contest search")
    options = parser.parse_args()
    with Store(options.generated) as store:
        generated = list(islice(_worth_setting(store), _GENERATED))
    corpus = list(published(options.benchmarks))
    _write("contest_prior.json", prior(corpus))
    views = views_of_each(corpus)
    print(write_index(corpus, views, DATA / "known_index.npz"))
    print(*recall(corpus, views), sep="\n")
    model, report = trained([*real_examples(corpus), *generated_examples(generated)])
    _write("taste.json", model)
    print(*report, sep="\n")


def _worth_setting(store: Store) -> Iterator[Problem]:
    """Taste is never asked about the many findings that are too slight for a sheet."""
    for each in select(store, store.problem_count + store.finding_count, with_open=True):
        if isinstance(each, Finding) and band_of(each.effort):
            with suppress(InputError):
                yield each.problem()


def _write(name: str, content: object) -> None:
    (DATA / name).write_text(json.dumps(content, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
