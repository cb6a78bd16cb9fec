"""What the checked and sanitized builds add (see setup.py). In the normal one it all vanishes."""

cdef extern from *:
    """
    #if TG_CHECKED
    /* UBSan reports reaching this, with the stack. */
    #define tg_expect(holds) ((holds) ? (void) 0 : __builtin_unreachable())
    #else
    #define tg_expect(holds) ((void) sizeof(holds))
    #endif
    #ifdef __SANITIZE_ADDRESS__
    #include <sanitizer/asan_interface.h>
    #else
    #define ASAN_POISON_MEMORY_REGION(start, size) ((void) 0)
    #define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void) 0)
    #endif
    """
    const bint CHECKED "TG_CHECKED"
    void expect "tg_expect" (bint condition) noexcept nogil
    void poison "ASAN_POISON_MEMORY_REGION" (void* start, size_t size) noexcept nogil
    void unpoison "ASAN_UNPOISON_MEMORY_REGION" (void* start, size_t size) noexcept nogil
