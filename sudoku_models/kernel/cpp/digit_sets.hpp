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
    static constexpr Value largest_digit = 63;

    // Finds the sets for cells with these domains, which have at most `most_digits` between them.
    void find(const std::vector<Domain>& domains, Domain ranks);

    // What those sets add up to, each total once. `digits` are the cells' alphabet.
    const std::vector<Value>& totals(const std::vector<Value>& digits);
    // Gives up the sets with one of those totals.
    void drop(Value total) { is_wanted_[static_cast<std::size_t>(total)] = false; }

    // The digits that each cell holds in some filling with a set that was not dropped.
    const std::vector<Domain>& supports();

    [[nodiscard]] Work work() const {
        return 30 + (domains_.size() * ranks_.size() * (1 + words_));
    }

private:
    static constexpr std::size_t digits_per_word = 6;
    using Family = std::array<Domain, most_values>;

    struct Set {
        std::uint16_t digits;
        std::uint16_t total;
    };

    void add_digit(const Family& smaller, std::size_t digit, Family& larger) const;
    bool remove_digit(const Family& larger, std::size_t digit, const Family& known,
                      Family& smaller) const;

    std::vector<Domain> domains_;
    std::vector<std::size_t> ranks_;                   // the rank of each numbered digit
    std::array<std::uint8_t, most_values> numbers_{};  // and the number of each rank
    std::size_t words_ = 1;
    std::vector<Set> sets_;
    std::vector<Value> totals_;
    std::array<bool, (most_digits * largest_digit) + 1> is_wanted_{};
    std::array<Family, most_digits + 1> families_{};  // the sets that the first n cells can hold
};

}  // namespace kernel
