#include "digit_sets.hpp"

#include <algorithm>

namespace kernel {
namespace {

// For each of the first six digits, the sets within a word that lack it.
constexpr std::array<Domain, 6> lacking = {0x5555555555555555, 0x3333333333333333,
                                           0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff,
                                           0x0000ffff0000ffff, 0x00000000ffffffff};

}  // namespace

void DigitSets::find(const std::vector<Domain>& domains, Domain digits) {
    domains_ = domains;
    ranks_.clear();
    for (const auto rank : Ranks{digits}) {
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

// The total of every set of the six digits from `first` on.
DigitSets::Totals DigitSets::totals_of(const std::vector<Value>& worths, std::size_t first) const {
    Totals totals;  // NOLINT(*-member-init): only the sets that exist are read
    totals[0] = 0;
    const std::size_t end = std::min(ranks_.size(), first + digits_per_word);
    for (std::size_t digit = first; digit < end; ++digit) {
        const std::size_t smaller_sets = only(digit - first);
        const Value worth = worths[ranks_[digit]];
        for (std::size_t set = 0; set < smaller_sets; ++set) {
            totals[smaller_sets + set] = totals[set] + worth;
        }
    }
    return totals;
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
