"""Names for circles: the statement's, and new ones for those that a solution returns to."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from tgfast.language.curves import Circle
from tgfast.report.solution.arguer import Arguer
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.roles import IMAGES, Role

_LETTERS = "ωΓστκλδ"
_CIRCUMCIRCLE = "Ω"
_WORTH_A_NAME = 3  # uses, of the circumcircle or of a circle with more than four points
GIVEN = -1  # the time of what needs no step


class Circles:
    """A name covers only the points that are known on its circle by then.

    `times` has the place of each asserted step in the solution.
    """

    def __init__(
        self, named: Iterable[Circle], arguer: Arguer, used: Iterable[int], times: Mapping[int, int]
    ) -> None:
        roles = arguer.roles
        self._is_same = roles.told.is_same_circle
        self._entries = [(GIVEN, circle) for circle in named]
        for centre, rims in roles.told.rims.items():
            drawn = ([p for p in roles.figure.points if p in rim] for rim in rims)
            self._entries += [
                (GIVEN, Circle((*own,), centre))
                for rim in drawn
                if (own := [p for p in rim if not roles.is_made_by(p, IMAGES)])[2:]
            ]
        self._known: dict[int, list[Circle]] = {}
        self.new: dict[str, int] = {}  # the time at which each new name is given
        for index in sorted(set(used)):
            step, fact = roles.steps[index], roles.facts[index]
            on = tuple(step.instance.get("on", ()))
            time = max(
                (times.get(i, len(times)) for i in roles.asserted_among([index])), default=GIVEN
            )
            if step.citation and step.citation.name == "radii" and roles.of[index] == Role.ASSERTED:
                centre, *rim = (step.citation.roles[role] for role in "OABCD")
                self._entries.append((time, Circle((*rim,), centre)))
            elif step.rule in ("equal radii", "centre of chords"):
                self._entries.append((time, Circle(on[1:], on[0])))
            elif kind_of(fact) == "circle" and roles.of[index] == Role.GIVEN:
                self._entries.append((GIVEN, Circle(fact.points[1:], fact.points[0])))
            elif kind_of(fact) == "circle" and roles.of[index] == Role.ASSERTED:
                self._entries.append(
                    (time, Circle(arguer.arguments[index].rim or fact.points[1:], fact.points[0]))
                )
            elif kind_of(fact) == "cyclic":
                self._entries.append((time, Circle(fact.points)))
        self._entries.sort(key=lambda entry: entry[0])
        self._end = len(times) + 1

    def known(self, now: int) -> list[Circle]:
        """Before the step at this time."""
        if now not in self._known:
            circles: list[Circle] = []
            for circle in (each for time, each in self._entries if time < now):
                while same := next((c for c in circles if self._is_same(c, circle)), None):
                    circles.remove(same)
                    circle = same.joined(circle)
                circles.append(circle)
            self._known[now] = circles
        return self._known[now]

    def through(self, points: Collection[str], now: int) -> Circle | None:
        return next((c for c in self.known(now) if set(points) <= set(c.through)), None)

    def about(self, centre: str, point: str, now: int) -> Circle | None:
        circles = (each for each in self.known(now) if each.centre == centre)
        return next((c for c in circles if point in c.through and (c.name or c.through[2:])), None)

    def given(self, centre: str, now: int = 0) -> list[Circle]:
        known = self.known(now)
        return [each for each in known if each.centre == centre and (each.name or each.through[2:])]

    def is_said(self, centre: str, rim: Collection[str], now: int) -> bool:
        """Whether a sentence has put these points on a circle about this centre."""
        said = (
            each for time, each in self._entries if GIVEN < time < now and each.centre == centre
        )
        return any(self.through((*rim, *each.through), now) for each in said)

    @property
    def named(self) -> tuple[Circle, ...]:
        return tuple(circle for circle in self.known(self._end) if circle.name)

    def first(self, name: str) -> Circle:
        return next(circle for _, circle in self._entries if circle.name == name)

    def name_those_in_use(
        self,
        uses: Sequence[Collection[str]],
        taken: Collection[str],
        triangle: Sequence[str],
        has_name: Callable[[Circle], bool],
    ) -> None:
        """A circle may be one that `has_name` already, although the proof does not show that."""
        letters = (letter for letter in _LETTERS if letter not in taken)
        for circle in self.known(self._end):
            rim = set(circle.through)
            if circle.name or has_name(circle):
                continue
            parts = [t for t, each in self._entries if rim.issuperset(each.through)]
            is_pieced = len(parts) > 1 and max(parts) > GIVEN
            if sum(map(rim.issuperset, uses)) < (
                1 if is_pieced and len(rim) > 4 else _WORTH_A_NAME
            ):
                continue
            at, (time, first) = next(
                each for each in enumerate(self._entries) if rim.issuperset(each[1][1].through)
            )
            is_main = bool(triangle) and rim.issuperset(triangle) and _CIRCUMCIRCLE not in taken
            is_wanted = is_main or len(rim) > 4
            if is_wanted and (name := _CIRCUMCIRCLE if is_main else next(letters, None)):
                if (
                    is_main and time > GIVEN and {*triangle} <= {*first.through}
                ):  # a reader has it before any step
                    at, time, first = 0, GIVEN, Circle((*triangle,))
                    self._entries.insert(at, (time, first))
                self._entries[at], self.new[name] = (time, replace(first, name=name)), time
        self._known.clear()
