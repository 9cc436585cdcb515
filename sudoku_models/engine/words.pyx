# words.py, in C. build_engine.py puts this at the top of the compiled module.
from libc.stdint cimport int64_t as Int, uint64_t as Word
from libc.stdlib cimport calloc, free

ctypedef Word* Words
ctypedef Int* Ints
ctypedef double* Floats
ctypedef void** Objects

MOST_VALUES = 64
LARGEST_SUM = 2.0**60

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int sm_lowest(uint64_t w) { unsigned long r; _BitScanForward64(&r, w); return r; }
    static __inline int sm_highest(uint64_t w) { unsigned long r; _BitScanReverse64(&r, w); return r; }
    #ifdef _M_ARM64
    #define sm_size_of _CountOneBits64
    #else
    #define sm_size_of __popcnt64
    #endif
    #else
    #define sm_size_of __builtin_popcountll
    #define sm_lowest __builtin_ctzll
    #define sm_highest(w) (63 - __builtin_clzll(w))
    #endif
    """
    Int size_of "(int64_t)sm_size_of"(Word) noexcept
    Int lowest "(int64_t)sm_lowest"(Word) noexcept
    Int highest "(int64_t)sm_highest"(Word) noexcept

cdef inline Word only(Int rank) noexcept:
    return <Word>1 << rank

cdef inline Word below(Int rank) noexcept:
    return only(rank) - 1 if rank < 64 else ~<Word>0

cdef inline bint is_fixed(Word domain) noexcept:
    return not domain & (domain - 1)

cdef inline Int scramble(Word word) noexcept:
    return (word * 0x9E3779B97F4A7C15ULL) >> 52

@cython.no_gc
cdef class Arrays:
    cdef void** last_block  # each block starts with the address of the one before

    def __dealloc__(self):
        while self.last_block:
            block, self.last_block = self.last_block, <void**>self.last_block[0]
            free(block)

    cdef Words words(self, Int size) except NULL:
        block = <void**>calloc(size + 1, sizeof(Word))
        if not block:
            raise MemoryError
        block[0], self.last_block = self.last_block, block
        return <Words>block + 1

    cdef Ints ints(self, Int size) except NULL:
        return <Ints>self.words(size)

    cdef Floats floats(self, Int size) except NULL:
        return <Floats>self.words(size)

    cdef Words words_of(self, values) except NULL:
        cdef Words array = self.words(len(values))
        cdef Int place
        for place, value in enumerate(values):
            array[place] = value
        return array

    cdef Ints ints_of(self, values) except NULL:
        cdef Ints array = self.ints(len(values))
        cdef Int place
        for place, value in enumerate(values):
            array[place] = value
        return array

    cdef Objects objects_of(self, list values) except NULL:
        cdef Objects array = <Objects>self.words(len(values))
        cdef Int place
        for place, value in enumerate(values):
            array[place] = <void*>value
        return array
