"""Arithmetic modulo the prime 2^61 - 1, and sets of up to 128 points."""

from libc.stdint cimport int64_t, uint64_t


cdef extern from *:
    """
    #include <stdint.h>
    #define TG_PRIME ((uint64_t) 0x1FFFFFFFFFFFFFFFULL)
    typedef unsigned __int128 tg_mask;
    static inline uint64_t tg_plus(uint64_t a, uint64_t b) {
        uint64_t sum = a + b;
        return sum >= TG_PRIME ? sum - TG_PRIME : sum;
    }
    static inline uint64_t tg_minus(uint64_t a, uint64_t b) {
        return a >= b ? a - b : a + TG_PRIME - b;
    }
    static inline uint64_t tg_times(uint64_t a, uint64_t b) {
        tg_mask product = (tg_mask) a * b;
        return tg_plus((uint64_t) product & TG_PRIME, (uint64_t) (product >> 61));
    }
    static inline tg_mask tg_bit(int point) { return (tg_mask) 1 << point; }
    static inline int tg_has(tg_mask mask, int point) { return (int) (mask >> point) & 1; }
    static inline int tg_lowest(tg_mask mask) {
        uint64_t low = (uint64_t) mask;
        return low ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t) (mask >> 64));
    }
    static inline int tg_take(tg_mask *mask) {
        int point = tg_lowest(*mask);
        *mask &= *mask - 1;
        return point;
    }
    static inline int tg_several(tg_mask mask) { return (mask & (mask - 1)) != 0; }
    """
    const uint64_t PRIME "TG_PRIME"
    ctypedef unsigned long long Mask "tg_mask"
    uint64_t plus "tg_plus" (uint64_t a, uint64_t b) noexcept nogil
    uint64_t minus "tg_minus" (uint64_t a, uint64_t b) noexcept nogil
    uint64_t times "tg_times" (uint64_t a, uint64_t b) noexcept nogil
    Mask bit "tg_bit" (int point) noexcept nogil
    bint has "tg_has" (Mask mask, int point) noexcept nogil
    int lowest "tg_lowest" (Mask mask) noexcept nogil  # of a set that is not empty
    int take "tg_take" (Mask* mask) noexcept nogil  # removes and returns the lowest point
    bint several "tg_several" (Mask mask) noexcept nogil


cdef inline uint64_t residue(int64_t small) noexcept nogil:
    return <uint64_t>small if small >= 0 else PRIME - <uint64_t>(-small)


cdef inline uint64_t scramble(uint64_t seed) noexcept nogil:
    """SplitMix64's output function (Steele, Lea and Flood)."""
    cdef uint64_t z = (seed + 1) * 0x9E3779B97F4A7C15ULL
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL
    return z ^ (z >> 31)
