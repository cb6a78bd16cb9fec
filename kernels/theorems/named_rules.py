"""The statements of the named theorems. Each handler's file opens with the mathematics.

A tangent is a secant whose two slots hold one point, and has a variant of its own.
"""

from itertools import product

from tgfast.kernels.engine.rule import Rule


def _with_converse(
    name: str, slots: str, setting: str, cause: str, effect: str, triangles: str
) -> list[Rule]:
    return [
        Rule(name, slots, f"{setting}; {cause}", effect, triangles),
        Rule(f"{name} converse", slots, f"{setting}; {effect}", cause, triangles),
    ]


def _joined(*parts: str) -> str:
    return "; ".join(filter(None, parts))


def _touches(p: str, a: str, u: str, v: str) -> str:
    """Line pa is tangent to the circle auv."""
    return f"eqangle {a}{p} {a}{u} {v}{a} {v}{u}"


def _cuts(p: str, a: str, b: str, u: str, v: str) -> str:
    """A line through p meets the circle auv at a and b."""
    return _touches(p, a, u, v) if a == b else f"coll {p}{a}{b}; cyclic {u}{v}{a}{b}"


def _equal_powers(p: str, a: str, b: str, c: str, d: str) -> str:
    return f"eqratio {p}{a} {p}{c} {p}{d} {p}{b}"


def _line_of_centres(p_secants: str, q_secants: str) -> Rule:
    """Each point has two slots on the circle about O and two on that about K."""
    premises = [f"cong OA O{q_secants[0]}; cong KC K{q_secants[2]}"]
    for p, (a, b, c, d) in (("P", list(p_secants)), ("Q", list(q_secants))):
        if a != p:
            premises += [
                f"perp {o}{x} {p}{x}" if x == y else f"coll {p}{x}{y}; cong {o}{x} {o}{y}"
                for o, x, y in (("O", a, b), ("K", c, d))
            ]
            premises.append(_equal_powers(p, a, b, c, d))
    return Rule("line of centres", "OKPABCDQEFGH", _joined(*premises), "perp PQ OK")


_CIRCLES = [
    *_with_converse(
        "power of a point",
        "PABCD",
        "coll PAB; coll PCD",
        "cyclic ABCD",
        _equal_powers(*"PABCD"),
        "ABC ACD",
    ),
    *_with_converse(
        "power by tangent", "PABC", "coll PAB", _touches(*"PCAB"), _equal_powers(*"PABCC"), "ABC"
    ),
    Rule(
        "radical centre",
        "PUVABCD",
        _joined(_cuts(*"PABUV"), _cuts(*"PCDUV"), "cyclic ABCD"),
        "coll PUV",
        "UVA UVC PAC",
    ),
    *(
        Rule(
            "radical axis",
            "PUVABCD",
            _joined(_cuts(*f"PA{b}UV"), _cuts(*f"PC{d}UV"), _equal_powers(*f"PA{b}C{d}")),
            "coll PUV",
            "UVA UVC",
        )
        for b, d in product("BA", "DC")
    ),
    *(
        Rule(
            "common tangent",
            "PUABCD",
            _joined(
                "coll PAB",
                "coll PCD" if d == "D" else "",
                f"direction UA +UB -PA -UC -U{d} +PC",
                _equal_powers(*f"PABC{d}"),
            ),
            _touches(*"PUAB"),
            "UAB UPC PAC",
        )
        for d in "DC"
    ),
    *(
        _line_of_centres(f"A{b}C{d}", q_secants)
        for q_secants in ("EFGH", "EFGG", "EEGH", "EEGG", "QQQQ")
        for b, d in product("BA", "DC")
    ),
]

_FEET = "coll DBC; coll ECA; coll FAB"
_CEVIANS = f"{_FEET}; coll PBE; coll PCF"
_QUADRANGLE = "ABC PAB PBC PCA"
_UNIT_PRODUCT = "log DB -DC +EC -EA +FA -FB"
_TRIANGLES = [
    *_with_converse(
        "bisector ratio", "ABCD", "coll DBC", "eqangle AB AD AD AC", "eqratio DB DC AB AC", "ABC"
    ),
    Rule(
        "medians", "ABCDEFP", "midp DBC; midp ECA; midp FAB; coll PBE; coll PCF", "coll APD", "ABC"
    ),
    Rule(
        "isogonal conjugates",
        "ABCPQ",
        "eqangle AB AP AQ AC; eqangle BC BP BQ BA",
        "eqangle CA CP CQ CB",
        "ABC",
    ),
    *_with_converse("Menelaus", "ABCDEF", _FEET, "coll DEF", _UNIT_PRODUCT, "ABC"),
    *_with_converse("Ceva", "ABCDEFP", _CEVIANS, "coll APD", _UNIT_PRODUCT, _QUADRANGLE),
]


def _hexagon(vertices: str) -> tuple[list[str], str]:
    """That opposite sides meet at X, Y and Z, and the triangles that make those points unique."""
    sides, triangles = [], ["XA" + vertices[3], "Y" + vertices[1::3], "Z" + vertices[2::3]]
    for i, (p, a, b) in enumerate(zip("XYZXYZ", vertices, vertices[1:] + "A", strict=True)):
        if a == b:
            u, v, *_ = dict.fromkeys(vertices.replace(a, ""))
            sides.append(_touches(p, a, u, v))
            triangles.append(a + u + v)
        else:
            sides.append(f"coll {p}{a}{b}")
            triangles.append(a + b + vertices[i - 3])
    return sides, " ".join(triangles)


def _pascal(vertices: str) -> Rule:
    sides, triangles = _hexagon(vertices)
    corners = "".join(dict.fromkeys(vertices))
    cyclic = f"cyclic {corners}" if len(corners) > 3 else ""
    return Rule("Pascal", "ABCDEFXYZ", _joined(cyclic, *sides), "coll XYZ", triangles)


# Up to rotation, the ways in which sides can be tangents.
PASCAL_HEXAGONS = ("ABCDEF", "AACDEF", "AACCEF", "AACDDF", "AACCEE")
_SIDES, _CROSSINGS = _hexagon("ABCDEF")
_INCIDENCES = [
    Rule("Pappus", "ABCDEFXYZ", _joined("coll ACE; coll BDF", *_SIDES), "coll XYZ", _CROSSINGS),
    *map(_pascal, PASCAL_HEXAGONS),
    Rule(
        "Pascal converse",
        "ABCDEFXYZ",
        _joined("cyclic ABCDEF; coll XYZ", *_SIDES[1:]),
        _SIDES[0],
        f"{_CROSSINGS} DYZ",
    ),
    Rule(
        "Desargues",
        "ABCDEFUVWO",
        f"{_FEET}; coll DVW; coll EWU; coll FUV; coll OAU; coll OBV; coll OCW",
        "coll DEF",
        "ABC UVW DBV ECW FAU",
    ),
    Rule(
        "Monge",
        "ABCDEFPQR",
        f"{_FEET}; eqratio DB DC BQ CR; eqratio EC EA CR AP; eqratio FA FB AP BQ",
        "coll DEF",
        "ABC",
    ),
]

# The fourth ray of a pencil: both ranges, what puts D and Z on it, their terms, real triangles.
# The slot of a point at infinity holds P. So does that of a point where the ray is tangent.
_FOURTH_RAYS = [
    ("coll ABCD; coll WXYZ", "para PD PZ", "+BD -AD -XZ +WZ", ""),
    ("coll ABCD; coll WXY", "para PD WX", "+BD -AD", ""),
    ("coll ABCD; cyclic PWXYZ", "para PD PZ", "+BD -AD -XZ +WZ", "WXY WXZ"),
    ("coll ABCD; cyclic PWXY", _touches(*"DPWX"), "+BD -AD -XP +WP", "WXY"),
    ("coll ABC; cyclic PWXYZ", "para AB PZ", "-XZ +WZ", "WXY WXZ"),
]
_HARMONIC = "coll ABCD; eqratio CA CB DA DB"
_PROJECTIVE = [
    *_with_converse(
        "complete quadrilateral",
        "ABCDEFPT",
        f"{_CEVIANS}; coll TBC; coll TEF",
        "coll APD",
        "eqratio DB DC TB TC",
        f"{_QUADRANGLE} ADT",
    ),
    Rule(
        "harmonic bisector", "ABCDP", f"{_HARMONIC}; perp PC PD", "eqangle PA PC PC PB", "PAB PCD"
    ),
    Rule("harmonic midpoint", "ABCDM", f"{_HARMONIC}; midp MAB", "eqratio MC MA MA MD"),
    *(
        rule
        for ranges, ray, terms, triangles in _FOURTH_RAYS
        for rule in _with_converse(
            "cross-ratio",
            "PABCDWXYZ",
            f"{ranges}; para PA PW; para PB PX; para PC PY",
            ray,
            f"log AC -BC -WY +XY {terms}",
            f"PAB PAC PBC PWX {triangles}",
        )
    ),
]

NAMED_RULES = (*_CIRCLES, *_TRIANGLES, *_INCIDENCES, *_PROJECTIVE)
