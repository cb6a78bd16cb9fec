"""Pictures for people.

Each construction and claim has its `shapes`; a `sketch` keeps those that a problem needs, by the
names of its points; the `page_layout` gives them places; and every format prints that `scene`.
"""

from collections.abc import Collection

from tgfast.language.facts import Points
from tgfast.language.problem import Problem
from tgfast.report.picture.asymptote import write_asymptote
from tgfast.report.picture.best_figure import best_points, within
from tgfast.report.picture.page_layout import compose
from tgfast.report.picture.scene import Scene

__all__ = ["best_points", "printed", "scene_of"]


def scene_of(
    problem: Problem,
    points: Points,
    *,
    hidden: Collection[str] = frozenset(),
    with_auxiliaries: bool = False,
    may_mirror: bool = True,
) -> Scene:
    shown = within(problem if with_auxiliaries else problem.without_auxiliaries(), points)
    return compose(shown, points, hidden=hidden, may_mirror=may_mirror)


def printed(scene: Scene, kind: str) -> bytes:
    """The contents of a file of this kind: svg, png, pdf or asy."""
    if kind == "asy":
        return write_asymptote(scene).encode()

    from tgfast.report.picture.matplotlib_output import plotted

    return plotted(scene, kind)
