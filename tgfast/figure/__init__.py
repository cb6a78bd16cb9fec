"""Drawing a problem: sampling, branches and constraints."""

from tgfast.figure.given_figure import holds, nearby, place, warm_up
from tgfast.figure.goal_survey import Surveyor, survey
from tgfast.figure.survey_result import Figure, Survey

__all__ = ["Figure", "Survey", "Surveyor", "holds", "nearby", "place", "survey", "warm_up"]
