"""The symmetry of a finished diagram, read off the diagram itself and not the path to it.

Symmetry is combinatorial: the triangle is scalene, and a point's image is what its construction
gives once the corners have changed roles.
"""

from collections.abc import Iterator, Sequence

from tgfast.kernels.search.actions import KINDS
from tgfast.kernels.search.placement import locate
from tgfast.search.sequences import inputs_of, outputs_of, row_of

REFLECTIONS = ((0, 2, 1), (2, 1, 0), (1, 0, 2))
ROTATION = (1, 2, 0)


def images(
    rows: Sequence[bytes], figure: bytes, corners: Sequence[int]
) -> Iterator[Sequence[int] | None]:
    """For each action, the images of its outputs, or None if the diagram lacks them."""
    known = dict(enumerate(corners))
    yield corners
    for row, outputs in zip(rows[1:], outputs_of(rows)[1:], strict=True):
        found = None
        if all(point in known for point in inputs_of(row)):
            inputs = [known[point] for point in inputs_of(row)]
            found = _outputs(rows, figure, row[0], inputs, corners in REFLECTIONS)
        if found is not None:
            known.update(zip(outputs, found, strict=True))
        yield found


def symmetry_map(rows: Sequence[bytes], figure: bytes, corners: Sequence[int]) -> list[int] | None:
    """The image of each point, if the diagram has this symmetry."""
    found: list[int] = []
    for outputs in images(rows, figure, corners):
        if outputs is None:
            return None
        found += outputs
    return found


def orbit_count(rows: Sequence[bytes], figure: bytes, first: int) -> int:
    """How many actions there are from `first` on, counting a symmetric pair or triple once."""
    if len(rows) - first < 2:
        return len(rows) - first
    outputs = [frozenset(points) for points in outputs_of(rows)[first:]]
    counts = []
    for corners in (*REFLECTIONS, ROTATION):
        orbits = {points: {points} for points in outputs}
        for points, found in zip(outputs, list(images(rows, figure, corners))[first:], strict=True):
            if (image := frozenset(found or ())) in orbits:
                joined = orbits[points] | orbits[image]
                orbits.update(dict.fromkeys(joined, joined))
        counts.append(len({frozenset(orbit) for orbit in orbits.values()}))
    return min(counts)


def _outputs(
    rows: Sequence[bytes], figure: bytes, number: int, inputs: list[int], is_reflected: bool
) -> Sequence[int] | None:
    kind = KINDS[number]
    if is_reflected:
        inputs = [inputs[slot] for slot in kind.reflected.order]
    if kind.is_free:
        names = {row_of(number, [inputs[slot] for slot in order]) for order, _ in kind.spellings}
        made = zip(rows, outputs_of(rows), strict=True)
        return next((outputs for row, outputs in made if row in names), None)
    found = locate(figure, row_of(number, inputs))
    return found[::-1] if found and is_reflected and kind.reflected.swaps_outputs else found
