"""The reading under which an open problem is drawn. See language/authored.py."""

from contextlib import suppress
from itertools import islice

from tgfast.figure import survey
from tgfast.figure.budget import Budget, LateError
from tgfast.figure.figure_pool import populate
from tgfast.figure.fixed_objects import fixed_objects
from tgfast.figure.positions import positions
from tgfast.figure.sampler import generator
from tgfast.language import InputError
from tgfast.language.authored import Sought, Split
from tgfast.language.formats.readers import read_as
from tgfast.language.problem import Problem

_SECONDS = 60.0  # far above what it takes, so that load changes no figure
_FIXED_OBJECTS = 2  # that are tried


def as_drawn(problem: Problem, seed: int = 0) -> Problem:
    """Its first case, and with what stays fixed in a moving figure if that can be found."""
    while (authored := problem.authored) and isinstance(authored.pending, Split):
        problem = read_as(problem, (*authored.reading, "1"))
    sought = authored and authored.pending
    if not authored or not isinstance(sought, Sought) or sought.kind in ("value", "constant"):
        return problem
    with suppress(LateError):
        pool = populate(problem, generator(seed), Budget(_SECONDS))
        moved = positions(pool, sought) if len(pool.figures) else None
        for decision in islice(fixed_objects(moved), _FIXED_OBJECTS) if moved else ():
            with suppress(InputError):
                plain = read_as(problem, (*authored.reading, decision))
                if survey(plain, seed, _SECONDS).status == "holds":
                    return plain
    return problem
