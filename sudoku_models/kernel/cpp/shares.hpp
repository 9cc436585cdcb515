// The arithmetic of a sum: which totals of each share the other shares can complete.
#pragma once

#include <vector>

#include "domain.hpp"

namespace kernel {

// One way for a share to go.
struct Choice {
    Value total;
    Domain meaning;  // its maker's note of what it stands for
    bool usable;
};

// An independent part of a sum, which makes exactly one of its choices.
struct Share {
    std::size_t begin;
    std::size_t end;
    Value least;
    Value most;
};

class Shares {
public:
    // Past this many possible totals, only the bounds are used.
    static constexpr std::size_t widest_span = 5000;

    void clear();
    void add_choice(Value total, Domain meaning) { choices_.push_back({total, meaning, true}); }
    // Makes a share of the choices added since the last one. False if there are none.
    bool close_share();

    // Marks the choices that no sum from `low` to `high` makes. False if there is no such sum.
    bool sift(Value low, Value high);

    template <typename Visit>
    void each_unusable(std::size_t share, Visit visit) const {
        for (std::size_t number = shares_[share].begin; number < shares_[share].end; ++number) {
            if (!choices_[number].usable) {
                visit(choices_[number].meaning);
            }
        }
    }

    [[nodiscard]] Work work() const { return work_ + (6 * choices_.size()); }

private:
    void sift_by_bounds(Value spare_above_least, Value spare_below_most);
    template <std::size_t Width>
    bool sift_exactly(std::size_t low, std::size_t high);

    std::vector<Choice> choices_;
    std::vector<Share> shares_;
    Work work_ = 0;
};

}  // namespace kernel
