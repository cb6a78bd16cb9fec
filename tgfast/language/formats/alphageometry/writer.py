"""Writes Newclid's dialect of AlphaGeometry's language, or the first AlphaGeometry's own."""

import re
from collections.abc import Iterable, Iterator

from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.directed_angles import is_flat
from tgfast.language.facts import Claim, Points, Predicate, Relation
from tgfast.language.formats.alphageometry.aliases import NEWCLID, ORIGINAL, Alias, by_construction
from tgfast.language.formats.alphageometry.loci import locus, pieces
from tgfast.language.formats.flat.spellings import (
    Report,
    cannot_say,
    fraction,
    newclid_angle,
    spell_goals,
)
from tgfast.language.formats.losses import lost_branch, lost_conditions
from tgfast.language.lowering.equations import simplest
from tgfast.language.names import bare_title, plain_text
from tgfast.language.notation import describe
from tgfast.language.problem import Action, Call, Problem
from tgfast.language.signatures import Peer

_RESERVED = '=?|;,#"`~'
# A name has no keyword before it, so it could pass for a clause of another language.
_LIKE_A_CLAUSE = re.compile(r"point\s+\S+\s+[-+.\d]|format[\s:]*\d|(action|fact)\s*\(", re.I)
_ALIASES = {"ag": by_construction(NEWCLID), "ag1": by_construction(ORIGINAL)}
# Loci of ours that the peers draw as a point, and so cannot intersect.
_POINTS_THERE = ("AnyPoint", "OnEqualAngles")


def write_alphageometry(problem: Problem, peer: Peer, points: Points | None, report: Report) -> str:
    writer = _Writer(problem, peer, points)
    context, auxiliaries = map(writer.translate, (problem.actions, problem.auxiliaries))
    goals = spell_goals(problem, peer, writer.figure, writer.losses.append)
    writer.losses += lost_conditions(problem.conditions)
    needs_figure = writer.losses or writer.has_loci
    coordinates = writer.figure if needs_figure else problem.coordinates
    if peer == "ag1" and len(goals) > 1:
        raise cannot_say(peer, "more than one goal")
    if peer == "ag1" and auxiliaries:
        writer.losses.append("the auxiliaries become part of the statement")
        context, auxiliaries = context + auxiliaries, []
    if problem.pinned:
        writer.losses.append("the pinned figure becomes one figure among others")
    parts = (
        "; ".join(writer.clause(action, coordinates) for action in actions)
        for actions in (context, auxiliaries)
    )
    body = " ? ".join(filter(None, (" | ".join(filter(None, parts)), "; ".join(goals))))
    for loss in writer.losses:
        report(loss)
    title = bare_title(problem.name, _RESERVED + "@")
    return f"{'_' * bool(_LIKE_A_CLAUSE.match(title))}{title}\n{body}\n"


def _is_curve(call: Call) -> bool:
    return CONSTRUCTIONS[call.construction].is_locus and call.construction not in _POINTS_THERE


class _Writer:
    """Rewrites actions and assumptions as actions that the dialect has, and spells those."""

    def __init__(self, problem: Problem, peer: Peer, points: Points | None) -> None:
        self.figure = {**problem.coordinates, **(points or {})}
        self.losses: list[str] = []
        self.has_loci = False  # two may meet twice, and only coordinates tell where
        self._peer = peer
        self._aliases = _ALIASES[peer]
        actions = (*problem.actions, *problem.auxiliaries)
        order = (point for action in actions for point in action.outputs)
        self._rank = {point: index for index, point in enumerate(order)}
        self._assumed = self._loci(problem.assumptions)

    def translate(self, actions: Iterable[Action]) -> list[Action]:
        translated = []
        for action in actions:
            parts = [*self._parts(action)]
            for part in parts:
                if sum(1 if _is_curve(call) else 2 for call in part.calls) > 2:
                    raise cannot_say(self._peer, f"`{part}`, which is more than two loci")
            self.losses += lost_branch(action, parts)
            translated += parts
        return translated

    def clause(self, action: Action, coordinates: Points) -> str:
        declared = []
        for point in action.outputs:
            if re.search(f"[{_RESERVED}@()*]|^[-+.0-9/]+$", point) or plain_text(point) != point:
                raise cannot_say(self._peer, f"the name `{point}`")
            position = "_".join(repr(float(part)) for part in coordinates.get(point, ()))
            declared.append(f"{point}@{position}" if position else point)
        calls = (self._call(call, action.outputs) for call in action.calls)
        return f"{' '.join(declared)} = {', '.join(calls)}"

    def _parts(self, action: Action) -> Iterator[Action]:
        """One action if the dialect has it; else one for each point, from the seed facts."""
        outputs = action.outputs
        is_constrained = any(point in self._assumed for point in outputs)
        is_alone = len(action.calls) == 1 and not is_constrained
        kept = [call for call in action.calls if call.construction in self._aliases]
        kept = [call for call in kept if is_alone or _is_curve(call)]
        if len(kept) == len(action.calls) and not is_constrained:
            yield action
            return
        self.has_loci |= bool(outputs)
        if len(outputs) == 3 and is_alone and not action.facts:
            shape = "AcuteTriangle" if "AcuteTriangle" in self._aliases else "Triangle"
            yield Action(outputs, (Call(shape),))
            return
        others = Action(outputs, tuple(call for call in action.calls if call not in kept))
        loci = self._loci(others.facts)
        if loci.keys() - set(outputs):
            raise cannot_say(self._peer, f"`{action}`")
        for point in outputs:
            calls = (*kept, *loci.get(point, ()), *self._assumed.get(point, ()))
            yield Action((point,), tuple(dict.fromkeys(calls)) or (Call("Free"),))

    def _loci(self, claims: Iterable[Claim]) -> dict[str, list[Call]]:
        found: dict[str, list[Call]] = {}
        for claim in claims:
            fact = simplest(claim) if isinstance(claim, Relation) else claim
            if not isinstance(fact, Predicate):
                raise cannot_say(self._peer, f"the hypothesis `{describe(claim)}`")
            for piece in pieces(fact, self._rank):
                point = max(piece.points, key=self._rank.__getitem__)
                call = locus(piece, point, self.figure, self._aliases)
                if call is None:
                    raise cannot_say(self._peer, f"`{describe(claim)}` as a locus of {point}")
                found.setdefault(point, []).append(call)
        return found

    def _call(self, call: Call, outputs: tuple[str, ...]) -> str:
        alias = self._alias(call)
        slots = (*alias.new_slots, *alias.calls[0].inputs)
        actual = dict(zip(slots, outputs + call.inputs, strict=True))
        words = [alias.name, *(actual[slot] for slot in alias.slots)]
        if call.value is None:
            return " ".join(words)
        if self._peer == "ag":
            number = newclid_angle(call.value) if alias.value == "angle" else fraction(call.value)
        elif (degrees := call.value * 180).denominator == 1:
            number = str(degrees)
        else:
            raise cannot_say(self._peer, f"an angle of {degrees}°, which is not whole")
        return " ".join((*words, number))

    def _alias(self, call: Call) -> Alias:
        if call.construction == "OnParallel" and self._peer == "ag":
            is_drawn = all(point in self.figure for point in call.inputs)
            if len(set(call.inputs)) < 3 or (is_drawn and is_flat(self.figure, *call.inputs)):
                return NEWCLID["on_pline0"]  # `on_pline` wants its point off the line
        return self._aliases[call.construction]
