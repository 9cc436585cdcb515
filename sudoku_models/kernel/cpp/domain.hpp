// A domain is the set of values left to a variable, as the bits of one word.
// Bit n stands for the variable's n-th smallest value: its rank.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace kernel {

using Domain = std::uint64_t;
using Variable = std::uint32_t;
using Value = std::int64_t;
// Effort is counted in steps of about a nanosecond, never by the clock, so that runs repeat.
using Work = std::uint64_t;

constexpr std::size_t most_values = 64;
constexpr Domain any_value = ~Domain{0};

inline Domain only(std::size_t rank) { return Domain{1} << rank; }
inline Domain first_ranks(std::size_t count) {
    return count < most_values ? only(count) - 1 : any_value;
}
inline bool has(Domain domain, std::size_t rank) { return (domain & only(rank)) != 0; }
inline Domain without_lowest(Domain domain) { return domain & (domain - 1); }
inline bool is_fixed(Domain domain) { return without_lowest(domain) == 0; }
inline std::size_t size_of(Domain domain) { return std::bitset<most_values>(domain).count(); }

// The lowest rank of a domain that is not empty.
inline std::size_t lowest(Domain domain) {
#ifdef _MSC_VER
    unsigned long rank = 0;
    _BitScanForward64(&rank, domain);
    return rank;
#else
    return static_cast<std::size_t>(__builtin_ctzll(domain));
#endif
}

// Lets a loop visit a domain's ranks, lowest first: `for (auto rank : Ranks{domain})`.
struct Ranks {
    Domain left;

    [[nodiscard]] Ranks begin() const { return *this; }
    [[nodiscard]] static Ranks end() { return {0}; }
    bool operator!=(Ranks other) const { return left != other.left; }
    std::size_t operator*() const { return lowest(left); }
    void operator++() { left = without_lowest(left); }
};

}  // namespace kernel
