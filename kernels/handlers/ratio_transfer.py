"""Rules that pass a ratio of two lengths from one table to the others. Three stages find them."""

from tgfast.kernels.engine.rule import Rule, declare

RESTATED = "restated"

FROM_LOG = declare(Rule(RESTATED, "ABCD", "log AB -CD = p/q", "rconst AB CD p/q"))
FROM_LENGTH = declare(Rule(RESTATED, "ABCD", "length qAB -pCD", "rconst AB CD p/q"))
FROM_SQUARE = declare(Rule(RESTATED, "ABCD", "square qqAB -ppCD", "rconst AB CD p/q"))
ROOT_FROM_LOG = declare(Rule(RESTATED, "ABCD", "log 2AB -2CD = p/q", "square qAB -pCD"))
ROOT_FROM_SQUARE = declare(Rule(RESTATED, "ABCD", "square qAB -pCD", "log 2AB -2CD = p/q"))
