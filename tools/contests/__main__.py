"""PYTHONPATH=tools python -m contests BENCHMARKS"""

import argparse
import json
from pathlib import Path

from contests.corpus import DATA, published
from contests.indexing import views_of_each, write_index
from contests.prior import prior
from contests.recall import recall


def main() -> None:
    parser = argparse.ArgumentParser(description="Makes the index and the prior in data/ again.")
    parser.add_argument("benchmarks", type=Path, help="the folder of the outside problem sets")
    options = parser.parse_args()
    corpus = list(published(options.benchmarks))
    (DATA / "contest_prior.json").write_text(json.dumps(prior(corpus), indent=1) + "\n", "utf-8")
    views = views_of_each(corpus)
    print(write_index(corpus, views, DATA / "known_index.npz"))
    print(*recall(corpus, views), sep="\n")


if __name__ == "__main__":
    main()
