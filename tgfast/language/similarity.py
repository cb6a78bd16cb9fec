"""Similar triangles with an orientation, as facts that have none of their own."""

from collections.abc import Collection

from tgfast.language.facts import Goal, Predicate
from tgfast.language.formats.paper_facts import arms
from tgfast.language.validation import check_form


def oriented(fact: Predicate, is_mirrored: bool) -> list[Predicate]:
    """The `simtri` or `contri` with two directed angles, since a right one hides orientation."""
    check_form(fact)
    a, b, c, p, q, r = fact.points
    facts = [fact]
    for one, other in (((b, a, c), (q, p, r)), ((a, b, c), (p, q, r))):
        image = other[::-1] if is_mirrored else other
        if one != image:
            facts.append(Predicate("eqangle", arms(one) + arms(image)))
    return facts


def stated_mirroring(fact: Predicate, facts: Collection[Goal]) -> bool | None:
    """Whether the facts make the triangles mirror images. None if they leave that open."""
    for is_mirrored in (False, True):
        if all(each in facts for each in oriented(fact, is_mirrored)):
            return is_mirrored
    return None
