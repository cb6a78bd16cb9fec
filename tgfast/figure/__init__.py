"""Drawing a problem: sampling, branches and constraints."""

from tgfast.figure.given_figure import holds, nearby, place, warm_up
from tgfast.figure.results import Figure, Survey
from tgfast.figure.surveyor import Surveyor, survey

__all__ = ["Figure", "Survey", "Surveyor", "holds", "nearby", "place", "survey", "warm_up"]
