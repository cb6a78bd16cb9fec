"""Which of the facts that a step cites are worth saying, beside its chains."""

from collections.abc import Sequence

from tgfast.language.incidence import Incidence
from tgfast.proof.steps import Citation, Step
from tgfast.report.solution.argument import Argument
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.grounds import Grounds
from tgfast.report.solution.notes import takes_no_midpoint
from tgfast.report.solution.phrases import fill
from tgfast.report.solution.reasons import Reason, clause
from tgfast.report.solution.recasting import CONTACT
from tgfast.report.solution.roles import LENGTHS, Role, Roles

# Rules that need a midpoint only for the line that it is on.
_OF_LINES = frozenset(
    {"cross-ratio", "Pappus", "Pascal", "Pascal converse", "Desargues", "Menelaus", "Ceva"}
    | {"power of a point converse", "power by tangent", "power by tangent converse", "radical axis"}
    | {"power of a point", "radical centre", "bisector ratio", "complete quadrilateral"}
)


def worth_saying(
    step: Step, argument: Argument, grounds: Grounds
) -> tuple[list[int], list[Reason]]:
    """Some steps, and reasons that stand for the radii among the others."""
    roles, citation = grounds.notation.arguer.roles, step.citation
    said, rows = _needed(step, argument, roles), list[Reason]()
    is_bare = not (argument.chains or roles.asserted_among(said))
    if on := _centre_and_rim(step):
        radii = [i for i in said if kind_of(roles.facts[i]) != "cyclic"]
        said = [i for i in said if i not in radii]
        is_new = not all(map(roles.is_evident, radii)) or roles.shown_radii(radii)
        is_new &= not grounds.labels.circles.is_said(on[0], on[1:], grounds.labels.now)
        rows = [grounds.notes.radii(on[0], on[1:], radii)] if is_new or not citation else []
    if citation:
        said = _beyond_its_words(citation, said, is_bare, roles)
    for centre in filter(None, dict.fromkeys(map(roles.centre_of, said))):
        about = [index for index in said if roles.centre_of(index) == centre]
        for rim in Incidence(roles.facts[index] for index in about).rims[centre]:
            own = [index for index in about if rim.intersection(roles.facts[index].points)]
            kept, row = _of_one_circle(centre, rim, own, citation, grounds)
            said, rows = [i for i in said if i in kept or i not in own], rows + row
    return said, rows


def _needed(step: Step, argument: Argument, roles: Roles) -> list[int]:
    said, kinds = list(argument.cited), [kind_of(fact) for fact in roles.facts]
    if roles.defines(step):
        return []
    has_tangents = step.rule == "radical axis" and len({*step.instance["on"]}) == 5  # equal ones
    if (argument.rule in _OF_LINES and not has_tangents) or takes_no_midpoint(step.citation):
        said = [i for i in said if kinds[i] != "midp"]
    if argument.rule == CONTACT:
        shown = [i for i in roles.asserted_among(said) if kinds[i] == "cong"]
        said = [*(i for i in said if kinds[i] not in LENGTHS), *shown]
    if argument.rule == "power of a point":  # its words name the circle
        said = [i for i in said if kinds[i] != "cyclic"]
    if argument.rule.startswith(("cross-ratio", "Pascal")):
        said = [i for i in said if kinds[i] != "cyclic" or roles.asserted_among([i])]
    return said


def _centre_and_rim(step: Step) -> tuple[str, ...]:
    """For a step that goes from equal radii to their circle."""
    if step.citation and step.citation.name == "radii":
        return tuple(step.citation.roles[role] for role in "OABC")
    return tuple(step.instance["on"]) if step.rule == "equal radii" else ()


def _beyond_its_words(
    citation: Citation, said: list[int], is_bare: bool, roles: Roles
) -> list[int]:
    """A lemma's words say which definitions, and which radii, it rests on."""
    middles = {i for i in said if kind_of(roles.facts[i]) == "midp"}
    about = {citation.roles[role] for role in "OK" if "circles about" in citation.words}
    unnamed = {i for i in said if roles.centre_of(i) in about}
    # Nothing but these radii shows the circle through a point and its mirror images.
    unnamed = {i for i in unnamed if not roles.is_made_as_centre(roles.centre_of(i))}
    unnamed = {i for i in unnamed if any(map(roles.reflected, roles.facts[i].points))}
    if "diameter of" in citation.words or not citation.is_school:
        radii = {i for i in said if roles.centre_of(i) and roles.is_evident(i)} - middles - unnamed
        said = [i for i in said if i not in radii or roles.shown_radii([i])]
    if "{" not in citation.words + citation.setting or (citation.is_school and not is_bare):
        return said
    news = {i for i in said if not roles.is_plain(i)} | unnamed
    news |= middles if news and citation.is_school else set()
    return [i for i in said if i in news or roles.asserted_among([i])]


def _of_one_circle(
    centre: str, rim: set[str], own: Sequence[int], citation: Citation | None, grounds: Grounds
) -> tuple[Sequence[int], list[Reason]]:
    """Radii are said as a row, as one fact that has them all, or as the two that a lemma takes."""
    roles = grounds.notation.arguer.roles
    kinds = [kind_of(roles.facts[index]) for index in own]
    if citation and kinds == ["circle"] and roles.of[own[0]] == Role.GIVEN:
        taken = Incidence(citation.hypotheses).rims.get(centre, [])
        if [*map(len, taken)] == [2]:
            return (), [clause(fill("${01} = {02}$", (centre, *sorted(taken[0]))))]
    wholes = [index for index in own if {centre, *rim} == {*roles.facts[index].points}]
    if wholes and all(map(roles.is_evident, own)):
        return [min(wholes, key=lambda index: kind_of(roles.facts[index]) == "cong")], []
    if "midp" in kinds or len(own) == 1:
        return own, []
    row = grounds.notes.radii(centre, grounds.labels.in_order(rim), own)
    return (), [row._replace(steps=grounds.resting(row, own).steps)]
