"""A first corpus and a dictionary for each target, from the project's own files and tables."""

import json
import re
import subprocess
import sys
from itertools import cycle
from pathlib import Path

from english.statements import STATEMENTS
from fuzz.mutating import NUMBERS, RULES
from geogebra.drawings import COMMANDS, FOOT_TOOL, TRIANGLE, archive, drawing_xml

from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.formats.alphageometry.aliases import ALIASES
from tgfast.language.formats.english.words import known_words
from tgfast.language.formats.flat.statements import STATEMENT_NAMES
from tgfast.language.formats.geogebra.drawing import COMMANDS as GEOGEBRA
from tgfast.language.formats.native import choices, moving_goals
from tgfast.language.formats.paper_facts import PAPER_FACTS
from tgfast.language.lowering.vocabulary import WORDS
from tgfast.language.names import KEYWORDS

ROOT = Path(__file__).parents[2]
PROBLEMS, FORMATS = ROOT / "data" / "problems", ROOT / "tests" / "formats"
CONTEST = ROOT / "tests" / "contest" / "words.tg"

CONTEST_WORDS = (
    *sorted({f"{word.name}(" for words in WORDS.values() for word in words}),
    *(f"{goal}(" for goal in moving_goals.MOVING),
    *(f" {word} " for word in (*choices.WORDS, "or", "iff", "not", "on", "!=", "containing")),
    *("similarly(", "\nsimilarly ", "\nvary ", "\npart (a)\n", "sqrt(", "√", "[", "]"),
)
_SIGNS = (*"′″“”−°²³½·∠∡△⟂∥∼≅π＝；é\u0301\u00a0\u200b\u2028", "\r\n", "```", "\\u0000", "1e99")
_OTHER_CLAUSES = ("format 1", "observe", "choose branches")
_ALPHAGEOMETRY2 = (
    "a@0_0 b@4_0 = ; c@0_3 = ; m@2_0 = distseq a m m b a b 1 1 -1, distmeq a b a m 1 -1 1/2, "
    "angeq a b a c 1 -1 90, cyclic_with_centers m a b 1 ? aconst a c a b 90"
)
_DRAWING_GOALS = (
    *("AreCollinear(A, B, X)", "Distance(A, X)^2 == 2 Area(A, B, C)", "X ∈ Ray(A, B)", "AX ⟂ BC"),
    *("AreCongruent(Angle(A, X, B), Angle(Line(A, C), xAxis))", "where acute(ABC); find AX/BX"),
)
_TONG_SHAPES = ('Segment(*"AB")', 'Angle(*"ABC")', 'Triangle(*"ABC")', 'Circle(None, [*"ABC"])')


def seeds(target):
    if target == "native":
        texts = [_read(path) for path in (*PROBLEMS.iterdir(), FORMATS / "native_1.tg", CONTEST)]
        problems = [part for text in texts for part in re.split(r"\n(?=problem )", text)]
        return problems + [
            f"A, B, C = Triangle(); D, E, F, O = Quadrilateral()\nassume {claim}"
            for claim in _claims()
        ]
    if target == "alphageometry":
        lines = _output("convert", "--to", "ag") + _read(ROOT / "tests" / "everyday.txt")
        return [
            *re.findall(r".*\n.*\n", lines),
            _read(FORMATS / "alphageometry.txt"),
            _ALPHAGEOMETRY2,
        ]
    if target == "flat":
        return [*_output("convert", "--to", "flat").split("\n\n"), _read(FORMATS / "flat.txt")]
    if target == "tong":
        text = _read(FORMATS / "tong.txt")
        facts = (f'Fact("{n}", [{s}, {s}])' for n in PAPER_FACTS for s in _TONG_SHAPES)
        return [text, *(text + fact for fact in facts)]
    if target == "english":
        return [text for text, _ in STATEMENTS]
    if target == "geogebra":
        texts = [f"{TRIANGLE}; {steps}" for steps in COMMANDS.values()]
        asked = [f"{text}?{goal}" for text, goal in zip(texts, cycle(_DRAWING_GOALS))]
        xml, tools = drawing_xml(texts[1], FOOT_TOOL)
        return [*texts, *asked, xml, archive(xml, tools)]
    proofs = _read(FORMATS / "proofs_1.jsonl") + _output("prove", "--json", "--workers", "1")
    return [*proofs.splitlines(), json.dumps([json.loads(proofs.splitlines()[0])], indent=1)]


def dictionary(target):
    """In libFuzzer's format."""
    words = {
        "native": (
            *(*KEYWORDS, *_OTHER_CLAUSES, *CONSTRUCTIONS, *STATEMENT_NAMES),
            *(*_claims(), *CONTEST_WORDS),
        ),
        "alphageometry": (*ALIASES, *STATEMENT_NAMES, " ? ", " | ", "@0_1", "60o", "1pi/3"),
        "flat": ("\nname ", "\npoint ", "\nassume ", "\nprove ", *STATEMENT_NAMES, "60o", "pi"),
        "tong": ("Action(", "Fact(", "Ratio(", *_TONG_SHAPES, *CONSTRUCTIONS, *PAPER_FACTS),
        "english": (*(f" {word} " for word in sorted(known_words())), *"$\\{}_^(),.", "\\item "),
        "geogebra": (
            *(f"{name}{bracket}" for name in GEOGEBRA for bracket in "(["),
            *("; ", " = ", " := ", " @ ", " : ", ", A", ", X]", "xAxis", "foot[", "NaN", "?"),
        ),
        "proofs": (*RULES, '"ratio": ', '"on": ', '"curves": ', "NaN", "null", "\n{\n", "\n[\n"),
    }[target]
    escaped = (
        "".join(f"\\x{byte:02x}" for byte in word.encode()) for word in (*words, *NUMBERS, *_SIGNS)
    )
    return "".join(f'"{word}"\n' for word in escaped)


def _claims():
    """The manual's examples."""
    tables = _read(ROOT / "docs" / "language.md").split("### Claims")[1].split("\n## ")[0]
    return re.findall("`([^`]+)`", "".join(re.findall(r"(?m)^\|.*", tables)))


def _read(path):
    return path.read_text(encoding="utf-8")


def _output(command, *options):
    """The status is not asked: some of the problems cannot be said in every language."""
    arguments = [sys.executable, "-m", "tgfast", command, PROBLEMS, *options]
    done = subprocess.run(arguments, capture_output=True, encoding="utf-8")
    assert done.stdout, done.stderr
    return done.stdout
