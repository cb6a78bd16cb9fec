"""A checked proof, worded as a solution."""

from tgfast.report.solution.writer import write_solution

__all__ = ["write_solution"]
