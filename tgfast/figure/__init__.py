"""Drawing a problem: sampling, branches and constraints."""

from tgfast.figure.placing import holds, nearby, place, warm_up
from tgfast.figure.results import Figure, Survey
from tgfast.figure.surveying import Surveyor, survey

__all__ = ["Figure", "Survey", "Surveyor", "holds", "nearby", "place", "survey", "warm_up"]
