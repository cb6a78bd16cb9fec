"""All that the engine offers to compiled code. A handler or a theorem cimports this whole."""

from libc.math cimport fabs, floor, hypot
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from tgfast.kernels.engine.agenda cimport *
from tgfast.kernels.engine.arithmetic cimport *
from tgfast.kernels.engine.closure cimport *
from tgfast.kernels.engine.firing cimport *
from tgfast.kernels.engine.geometry cimport *
from tgfast.kernels.engine.limits cimport *
from tgfast.kernels.engine.memory cimport *
from tgfast.kernels.engine.state cimport *
from tgfast.kernels.engine.table cimport *
from tgfast.kernels.engine.union_find cimport *
