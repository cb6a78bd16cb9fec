import cmath

import pytest

from tgfast.figure import place
from tgfast.prover.auxiliary.images import likely_images

# AD ∥ BC, the diagonals meet at P, and Q's image under the homothety at P is on circle (BCQ).
CENTRE, RATIO, NAMES = 0.1 + 0.2j, -0.6, "ADCBPQ"


def trapezoid():
    q = CENTRE + 0.3 + 0.1j
    image = CENTRE + RATIO * (q - CENTRE)
    middle = (q + image) / 2 + 0.9j * (q - image)
    c, b = (middle + abs(q - middle) * cmath.exp(1j * turn) for turn in (0.7, 2.3))
    return [*(CENTRE + (each - CENTRE) / RATIO for each in (c, b)), c, b, CENTRE, q], image


def test_an_image_on_a_circle_of_the_figure_is_suggested():
    places, wanted = trapezoid()
    assert any(abs(image.place - wanted) < 1e-9 for image, _ in likely_images(places))


def test_each_image_is_where_its_definition_puts_it():
    kite = [-0.3, 0.3, 0.55j, 0.9j, 0.2 + 0.3j, -0.7 + 0.6j]
    kinds = set()
    for places in (trapezoid()[0], kite):
        points = {name: (z.real, z.imag) for name, z in zip(NAMES, places, strict=True)}
        for image, _ in likely_images(places):
            action = image.action("X", NAMES)
            kinds.add(action.calls[0].construction)
            assert complex(*place(action, points)["X"]) == pytest.approx(image.place)
    assert kinds == {"OnLine", "SpiralPoint", "Reflect"}


def test_a_figure_without_a_map_has_no_images():
    assert likely_images([0, 0.7, 0.2 + 0.5j, 0.91 + 0.63j]) == []
