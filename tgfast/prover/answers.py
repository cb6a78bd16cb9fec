"""Questions whose answers no fact can state, such as a golden ratio. A computation finds them."""

from collections.abc import Sequence

from tgfast.figure import Surveyor


def exact_answers(surveyor: Surveyor, proved: Sequence[str], deadline: float) -> tuple[str, ...]:
    """The survey's, beginning with the proof's own. Decimals are computed exactly."""
    from tgfast.prover.algebraic import exact_answer

    problem, texts = surveyor.survey.problem, list(proved)
    assert problem is not None
    for text in surveyor.survey.answers[len(proved) :]:
        points = surveyor.figure_with(text) if "≈" in text else None
        texts.append((points and exact_answer(problem, points, deadline)) or text)
    return tuple(dict.fromkeys(texts))
