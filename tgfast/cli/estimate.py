"""Estimates how many diagrams the search's tree has, by the paper's sampling."""

import json
from dataclasses import replace
from typing import Literal

from tgfast.cli.console import Status
from tgfast.cli.parser import declared, flag, number, option, seed_option

_EXACT_DEPTHS = {"none": 4, "mirror": 4, "rotation": 5}  # what takes a second or less
_PAPERS_SEARCH = ("mirror", 28)


@declared
class Options:
    symmetry: Literal["mirror", "rotation", "none"] = option(
        "of the diagrams (default: mirror)", default="mirror"
    )
    max_actions: int = option("in a diagram, with its base triangle (default: 28)", "N", 28)
    trajectories: int = number("to sample (default: 1024)", 2, 1_000_000, default=1024)
    seed: int = seed_option()
    json: bool = flag("print JSON")


def run(options: Options) -> Status:
    from tgfast.search.estimate import PAPERS_EXPONENT, estimate_sizes, exact_sizes
    from tgfast.search.settings import SearchSettings

    settings = SearchSettings(options.symmetry, options.max_actions)
    shallow = min(settings.max_actions, _EXACT_DEPTHS[settings.symmetry])
    exact = dict(enumerate(exact_sizes(replace(settings, max_actions=shallow), options.seed)))
    sizes = list(enumerate(estimate_sizes(settings, options.seed, options.trajectories)))[1:]
    is_papers = (settings.symmetry, settings.max_actions) == _PAPERS_SEARCH
    if options.json:
        rows = [
            {"actions": n, "estimate": mean, "standard_error": error, "exact": exact.get(n)}
            for n, (mean, error) in sizes
        ]
        paper = 10.0**PAPERS_EXPONENT if is_papers else None
        print(json.dumps({"estimate": rows[-1]["estimate"], "paper": paper, "sizes": rows}))
        return Status.DONE
    print("up to actions   diagrams  standard error     exact")
    for n, (mean, error) in sizes:
        print(f"{n:>13}  {mean:>9.3g}  {error:>14.2g}  {exact.get(n, ''):>8}".rstrip())
    print(
        f"\nAbout {sizes[-1][1].mean:.1e} diagrams with symmetry `{settings.symmetry}`, from "
        f"{options.trajectories:,} trajectories. The paper estimates 1e+{PAPERS_EXPONENT} "
        "mirror-symmetric diagrams of up to 28 actions.\nWhere the error is as large as the "
        "estimate, one trajectory dominates, and other seeds give other orders of magnitude."
    )
    return Status.DONE
