"""Drawing a problem: sampling, branches and constraints."""

from tgfast.figure.placing import holds, nearby, place, warm_up
from tgfast.figure.results import Figure, Survey
from tgfast.figure.surveying import survey

__all__ = ["Figure", "Survey", "holds", "nearby", "place", "survey", "warm_up"]
