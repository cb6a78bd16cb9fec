"""Limits on input, well above real use. Whatever exceeds one is refused at once.

The limit on points, which the kernels share, is `problem.MAX_POINTS`.
"""

MAX_FILE_BYTES = 32 * 2**20  # of problems, or of one saved proof
MAX_LINES = 2_000_000  # in a file; a semicolon counts as a line
MAX_LINE_LENGTH = 100_000
MAX_PROBLEMS = 100_000  # in a file
MAX_FILES = 100_000  # in a folder
MAX_PROBLEM_LENGTH = 1_000_000  # characters, without comments
MAX_STATEMENTS = 5_000  # constructions, assumptions, conditions and goals of one problem
MAX_TOKENS = 5_000  # words, numbers and signs in one clause
MAX_NAME_LENGTH = 64  # of a point
MAX_DIGITS = 40  # of a constant's numerator, and of its denominator
MAX_COORDINATE = 1e100
MAX_TERMS = 256  # of an equation, once it is multiplied out
MAX_ANGLE_WEIGHT = 10_000  # the sum of an angle equation's coefficients, once they are whole
MAX_DEGREE = 16  # factors in one term
MAX_NESTING = 32  # brackets within brackets

# Of a GeoGebra file
MAX_DRAWING_BYTES = 4 * 2**20  # of each XML member, unpacked
MAX_DRAWING_DEPTH = 32  # tags within tags
MAX_DRAWING_TAGS = 200_000
MAX_DRAWING_OBJECTS = 3_000  # of the drawing, or of one tool
MAX_DRAWING_STEPS = 15_000  # of work, each about one command, in all the ways that are tried
MAX_DRAWING_GOALS = 26
MAX_TOOL_DEPTH = 8  # tools within tools

# Of a text in English, which takes about a millisecond a character to read
MAX_ENGLISH_LENGTH = 200_000
MAX_ENGLISH_PROBLEMS = 500

# Of a saved proof
MAX_LIST_LENGTH = 100_000  # steps, conditions, or any other list
MAX_SAVED_TERMS = 5_000  # of a relation
MAX_RATIO_DIGITS = 200  # of a step's `ratio`, above and below the fraction bar
