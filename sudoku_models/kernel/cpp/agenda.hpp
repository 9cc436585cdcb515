// The propagators that are waiting to run, as a set of bits. The lowest number goes first.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "domain.hpp"

namespace kernel {

// Up to 64 propagators whose numbers lie in one word of the agenda.
struct Watchers {
    std::size_t word;
    Domain bits;
};

// Adds a propagator to those of a variable. Their numbers must come in rising order.
inline void add_watcher(std::vector<Watchers>& watchers, std::size_t number) {
    const std::size_t word = number / most_values;
    if (watchers.empty() || watchers.back().word != word) {
        watchers.push_back({word, 0});
    }
    watchers.back().bits |= only(number % most_values);
}

class Agenda {
public:
    // Every propagator starts on it.
    explicit Agenda(std::size_t count) : words_((count / most_values) + 1, any_value) {
        words_.back() = first_ranks(count % most_values);
    }

    void wake(const std::vector<Watchers>& watchers) {
        for (const Watchers& each : watchers) {
            words_[each.word] |= each.bits;
            first_word_ = std::min(first_word_, each.word);
        }
    }

    [[nodiscard]] std::optional<std::size_t> first() {
        for (; first_word_ < words_.size(); ++first_word_) {
            if (words_[first_word_] != 0) {
                return (first_word_ * most_values) + lowest(words_[first_word_]);
            }
        }
        return std::nullopt;
    }

    void drop(std::size_t number) { words_[number / most_values] &= ~only(number % most_values); }

    void clear() {
        for (; first_word_ < words_.size(); ++first_word_) {
            words_[first_word_] = 0;
        }
    }

private:
    std::vector<Domain> words_;
    std::size_t first_word_ = 0;  // the words before it are empty
};

}  // namespace kernel
