"""A problem: actions that build a figure, what is assumed of it, and what is to be shown."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from tgfast import display
from tgfast.language.authored import Authored
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Claim, Condition, Goal, Points, Predicate
from tgfast.language.names import spelled

MAX_POINTS = 128


@dataclass(frozen=True)
class Origin:
    """Where a clause was written, for messages."""

    file: str
    line: int
    clause: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" + f", in `{self.clause}`" * bool(self.clause)


@dataclass(frozen=True)
class Call:
    """A construction from the table with its inputs. An angle `value` is a multiple of π."""

    construction: str
    inputs: tuple[str, ...] = ()
    value: Fraction | None = None

    def __str__(self) -> str:
        arguments = [spelled(point) for point in self.inputs]
        if self.value is not None:
            is_angle = CONSTRUCTIONS[self.construction].value == "angle"
            arguments.append(str(self.value * 180 if is_angle else self.value))
        return f"{self.construction}({', '.join(arguments)})"


@dataclass(frozen=True)
class Action:
    """New points and what makes them. Several calls all hold of the same points."""

    outputs: tuple[str, ...]
    calls: tuple[Call, ...]
    origin: Origin | None = field(default=None, compare=False)
    is_implied: bool = field(default=False, compare=False)  # by a claim, such as a concurrency
    unnamed: tuple[str, ...] = field(default=(), compare=False)  # by the author
    # The older points on which a free or chosen point of it is not meant to fall; None for all.
    shuns: tuple[str, ...] | None = field(default=None, compare=False)

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(point for call in self.calls for point in call.inputs)

    @property
    def facts(self) -> tuple[Predicate, ...]:
        """The seed facts: all that the action says of its points."""
        return tuple(
            fact
            for call in self.calls
            for fact in CONSTRUCTIONS[call.construction].seed_facts(
                self.outputs, call.inputs, call.value
            )
        )

    def __str__(self) -> str:
        calls = ", ".join(map(str, self.calls))
        return f"{', '.join(map(spelled, self.outputs))} = {calls}" if self.outputs else calls


@dataclass(frozen=True)
class Transcript:
    """How a statement in English, or a drawing, was read. It is shown before the verdict."""

    text: str  # in the native language, without coordinates
    notes: tuple[str, ...] = ()  # sentences on what was left out, mended or chosen
    rivals: "tuple[Problem, ...]" = ()  # other readings, among which a figure must decide
    cost: float = 0.0  # how unlikely the grammar finds this one
    is_drawing: bool = False  # then what holds only at its coordinates is an accident
    scaffolding: frozenset[str] = frozenset()  # the points that a drawing does not show


@dataclass(frozen=True)
class Problem:
    """`coordinates` suggest the first figure. If `pinned`, they are the only figure there is.

    `conditions` select figures, while `observations` are claimed of every figure, as goals are.
    A statement is about all the intersections and orientations that its actions leave open,
    unless it `chooses_branches`: then it is about those that make its goals true.
    """

    name: str
    actions: tuple[Action, ...]
    goals: tuple[Goal, ...] = ()
    auxiliaries: tuple[Action, ...] = ()
    assumptions: tuple[Claim, ...] = ()
    conditions: tuple[Condition, ...] = ()
    coordinates: Points = field(default_factory=dict, hash=False)
    pinned: bool = False
    observations: tuple[Condition, ...] = ()
    chooses_branches: bool = False
    origin: Origin | None = field(default=None, compare=False)
    # Where each assumption and condition was written.
    origins: tuple[tuple[Claim | Condition, Origin], ...] = field(default=(), compare=False)
    # The text of a problem that is open, and so has no goals yet: see authored.py.
    open_text: str = ""
    transcript: Transcript | None = field(default=None, compare=False, repr=False)
    _authored: tuple[Authored, object] | None = field(default=None, compare=False, repr=False)

    def written_as(self, authored: Authored) -> "Problem":
        problem = self
        if authored.pending:
            problem = replace(self, goals=(), observations=(), open_text=authored.text)
        return replace(problem, _authored=(authored, problem._statement))

    @property
    def authored(self) -> Authored | None:
        """What its author wrote, if that is more than points and this problem still says it."""
        authored, lowered = self._authored or (None, None)
        return authored if lowered == self._statement else None

    @property
    def _statement(self) -> object:
        return self.actions, self.assumptions, self.conditions, self.goals, self.observations

    @property
    def unnamed(self) -> frozenset[str]:
        return frozenset(point for action in self.actions for point in action.unnamed)

    def origin_of(self, statement: Goal | Condition) -> Origin | None:
        """Where a hypothesis or condition was written; for any other statement, the problem."""
        seeds = ((fact, action.origin) for action in self.actions for fact in action.facts)
        places = (place for each, place in (*self.origins, *seeds) if each == statement)
        return next(places, None) or self.origin

    @property
    def points(self) -> tuple[str, ...]:
        """The points of the statement, without auxiliaries, in order of construction."""
        return tuple(point for action in self.actions for point in action.outputs)

    def without_auxiliaries(self) -> "Problem":
        own = set(self.points)
        coordinates = {name: place for name, place in self.coordinates.items() if name in own}
        return replace(self, auxiliaries=(), coordinates=coordinates)

    @property
    def hypotheses(self) -> tuple[Claim, ...]:
        return (*(fact for action in self.actions for fact in action.facts), *self.assumptions)

    def _repr_svg_(self) -> str | None:
        return display.show(self)
