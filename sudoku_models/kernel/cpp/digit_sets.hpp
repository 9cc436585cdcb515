// The sets of digits that some cells, which all differ, can hold between them.
//
// A family of sets is a row of bits with bit `s` on for each set `s` in it, so one shift adds a
// digit to every set at once. Only the digits still open are numbered, to keep the row short.
#pragma once

#include <array>
#include <vector>

#include "domain.hpp"

namespace kernel {

class DigitSets {
public:
    static constexpr std::size_t most_digits = 12;
    using Set = std::size_t;

    // Finds the sets for cells with these domains, which have at most `most_digits` between them.
    void find(const std::vector<Domain>& domains, Domain digits);

    // Calls `visit(set, total)` for each set, where the digit of rank n counts `worths[n]`.
    template <typename Visit>
    void each(const std::vector<Value>& worths, Visit visit) const {
        const Totals low = totals_of(worths, 0);
        const Totals high = totals_of(worths, digits_per_word);
        const Family& family = families_[domains_.size()];
        for (std::size_t word = 0; word < words_; ++word) {
            for (const auto bit : Ranks{family[word]}) {
                visit((word * most_values) + bit, high[word] + low[bit]);
            }
        }
    }

    void drop(Set set) {
        families_[domains_.size()][set / most_values] &= ~only(set % most_values);
    }

    // The digits that each cell holds in some filling with a set that was not dropped.
    const std::vector<Domain>& supports();

    [[nodiscard]] Work work() const {
        return 30 + (domains_.size() * ranks_.size() * (1 + words_));
    }

private:
    static constexpr std::size_t digits_per_word = 6;
    using Family = std::array<Domain, most_values>;
    using Totals = std::array<Value, most_values>;

    [[nodiscard]] Totals totals_of(const std::vector<Value>& worths, std::size_t first) const;
    void add_digit(const Family& smaller, std::size_t digit, Family& larger) const;
    bool remove_digit(const Family& larger, std::size_t digit, const Family& known,
                      Family& smaller) const;

    std::vector<Domain> domains_;
    std::vector<std::size_t> ranks_;                   // the rank of each numbered digit
    std::array<std::uint8_t, most_values> numbers_{};  // and the number of each rank
    std::size_t words_ = 1;
    std::array<Family, most_digits + 1> families_{};  // the sets that the first n cells can hold
};

}  // namespace kernel
