#include "digit_sets.hpp"

#include <algorithm>
#include <limits>

namespace kernel {
namespace {

// For each of the first six digits, the sets within a word that lack it.
constexpr std::array<Domain, 6> lacking = {0x5555555555555555, 0x3333333333333333,
                                           0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff,
                                           0x0000ffff0000ffff, 0x00000000ffffffff};

}  // namespace

void DigitSets::find(const std::vector<Domain>& domains, Domain ranks) {
    domains_ = domains;
    ranks_.clear();
    for (const auto rank : Ranks{ranks}) {
        numbers_[rank] = static_cast<std::uint8_t>(ranks_.size());
        ranks_.push_back(rank);
    }
    words_ = only(std::max(ranks_.size(), digits_per_word) - digits_per_word);
    for (std::size_t cells = 0; cells <= domains_.size(); ++cells) {
        std::fill_n(families_[cells].begin(), words_, 0);
    }
    families_[0][0] = 1;  // the empty set
    for (std::size_t cell = 0; cell < domains_.size(); ++cell) {
        for (const auto rank : Ranks{domains_[cell]}) {
            add_digit(families_[cell], numbers_[rank], families_[cell + 1]);
        }
    }
}

const std::vector<Domain>& DigitSets::supports() {
    Family& full = families_[domains_.size()];
    for (const Set set : sets_) {
        full[set.digits / most_values] ^=
            is_wanted_[set.total] ? 0 : only(set.digits % most_values);
    }
    Family useful;  // NOLINT(*-member-init): only `words_` of it are used
    for (std::size_t cell = domains_.size(); cell-- > 0;) {
        std::fill_n(useful.begin(), words_, 0);
        for (const auto rank : Ranks{domains_[cell]}) {
            if (!remove_digit(families_[cell + 1], numbers_[rank], families_[cell], useful)) {
                domains_[cell] &= ~only(rank);
            }
        }
        std::copy_n(useful.begin(), words_, families_[cell].begin());
    }
    return domains_;
}

const std::vector<Value>& DigitSets::totals(const std::vector<Value>& digits) {
    // The total of every subset of the first three digits, of the next three, and so on.
    std::array<std::array<Value, 8>, most_digits / 3> triples{};
    for (std::size_t number = 0; number < ranks_.size(); ++number) {
        const Value digit = digits[ranks_[number]];
        for (std::size_t subset = 0; subset < 8; ++subset) {
            triples[number / 3][subset] += has(subset, number % 3) ? digit : 0;
        }
    }
    for (const Value total : totals_) {
        drop(total);
    }
    sets_.clear();
    Value least = std::numeric_limits<Value>::max();
    Value most = 0;
    for (std::size_t word = 0; word < words_; ++word) {
        const Value of_word = triples[2][word % 8] + triples[3][word / 8];
        for (const auto bit : Ranks{families_[domains_.size()][word]}) {
            const Value total = of_word + triples[0][bit % 8] + triples[1][bit / 8];
            sets_.push_back({static_cast<std::uint16_t>((word * most_values) + bit),
                             static_cast<std::uint16_t>(total)});
            is_wanted_[static_cast<std::size_t>(total)] = true;
            least = std::min(least, total);
            most = std::max(most, total);
        }
    }
    totals_.clear();
    for (Value total = least; total <= most; ++total) {
        if (is_wanted_[static_cast<std::size_t>(total)]) {
            totals_.push_back(total);
        }
    }
    return totals_;
}

void DigitSets::add_digit(const Family& smaller, std::size_t digit, Family& larger) const {
    const std::size_t words = words_;
    if (digit < digits_per_word) {
        for (std::size_t word = 0; word < words; ++word) {
            larger[word] |= (smaller[word] & lacking[digit]) << only(digit);
        }
        return;
    }
    const std::size_t step = only(digit - digits_per_word);
    for (std::size_t word = step; word < words; word = (word + 1) | step) {
        larger[word] |= smaller[word - step];
    }
}

// Adds to `smaller` the `known` sets that the digit turns into one of `larger`. Says if any do.
bool DigitSets::remove_digit(const Family& larger, std::size_t digit, const Family& known,
                             Family& smaller) const {
    const std::size_t words = words_;
    Domain any = 0;
    if (digit < digits_per_word) {
        for (std::size_t word = 0; word < words; ++word) {
            const Domain sets = (larger[word] >> only(digit)) & lacking[digit] & known[word];
            smaller[word] |= sets;
            any |= sets;
        }
        return any != 0;
    }
    const std::size_t step = only(digit - digits_per_word);
    for (std::size_t word = step; word < words; word = (word + 1) | step) {
        const Domain sets = larger[word] & known[word - step];
        smaller[word - step] |= sets;
        any |= sets;
    }
    return any != 0;
}

}  // namespace kernel
