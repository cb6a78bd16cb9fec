"""When two numbers read off a figure count as equal. Lengths are shares of the figure's size.

Nothing between EQUAL and DISTINCT is used as evidence either way. The checker keeps its own
tolerances. Compiled code repeats some, in kernels/engine/geometry.pxd.
"""

EQUAL = 1e-9
DISTINCT = 1e-5
VANISHING = 1e-7  # a segment this short has no direction, and a triangle this thin no shape

ROUNDING = 1e-12  # what is left of an equation that holds exactly
VISIBLE = 1e-6  # reports take what differs by less for the same
CLEARANCE = 2e-3  # the least distance from a new point to one that it does not coincide with
