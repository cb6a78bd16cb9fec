"""Premises that the statements of several families share.

A tangent is a secant whose two slots hold one point, and has a variant of its own.
"""

# D, E and F lie on the sides of ABC, and the cevians to E and F meet at P.
FEET = "coll DBC; coll ECA; coll FAB"
CEVIANS = f"{FEET}; coll PBE; coll PCF"
QUADRANGLE = "ABC PAB PBC PCA"


def all_of(*premises: str) -> str:
    return "; ".join(filter(None, premises))


def tangency(p: str, a: str, u: str, v: str) -> str:
    """Line pa is tangent to the circle auv."""
    return f"eqangle {a}{p} {a}{u} {v}{a} {v}{u}"


def same_power(p: str, a: str, b: str, c: str, d: str) -> str:
    return f"eqratio {p}{a} {p}{c} {p}{d} {p}{b}"
