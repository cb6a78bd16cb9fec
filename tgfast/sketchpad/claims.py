"""The problems that stand for a claim about a sketch."""

from contextlib import suppress

from tgfast.language import InputError, parse_problems
from tgfast.language.formats.given_goals import goal_clauses
from tgfast.language.problem import Problem
from tgfast.prover.rivals import settled
from tgfast.sketchpad.drawing import FILE, ForeignText, problem_of
from tgfast.sketchpad.script import Script, script_of


def statements_of(text: str, claim: str) -> tuple[str, str]:
    """Without the things that the claim does not need, and with them. No claim means the text's."""
    problem_of(text)
    script = script_of(text)
    if claim:
        script = _claiming(script, claim)
    if not script.has_goal:
        raise InputError("there is nothing to prove: click a fact, or type a claim")
    return str(script.pruned()), str(script.without_places())


def _claiming(script: Script, claim: str) -> Script:
    """The claim is in the native language, or in English."""
    asking = script.asking(goal_clauses(claim))
    try:
        problem_of(str(asking))
    except ForeignText:
        refusal = InputError("this claim cannot be read; write it like `coll(D, E, F)`")
    except InputError as error:
        refusal = InputError(error.cause)  # its line is not one of the user's text
    else:
        return script_of(str(asking))
    sentence = (
        claim if claim.lower().startswith(("prove", "show", "find")) else f"Prove that {claim}"
    )
    figure = asking.without_clauses("", "prove", "find", "observe", "vary").without_comments()
    with suppress(InputError):
        match parse_problems(f"{figure}{sentence.rstrip('.')}.", FILE):
            case [Problem() as problem] if read := settled(problem).transcript:
                return script_of(read.text)
    raise refusal
