#include "shares.hpp"

#include <algorithm>
#include <bitset>

namespace kernel {

void Shares::clear() {
    choices_.clear();
    shares_.clear();
    work_ = 0;
}

bool Shares::close_share() {
    const std::size_t begin = shares_.empty() ? 0 : shares_.back().end;
    if (begin == choices_.size()) {
        return false;
    }
    Share share{begin, choices_.size(), choices_[begin].total, choices_[begin].total};
    for (std::size_t number = begin; number < share.end; ++number) {
        share.least = std::min(share.least, choices_[number].total);
        share.most = std::max(share.most, choices_[number].total);
    }
    shares_.push_back(share);
    return true;
}

bool Shares::sift(Value low, Value high) {
    Value least = 0;
    Value most = 0;
    Value widest_share = 0;
    for (const Share& share : shares_) {
        least += share.least;
        most += share.most;
        widest_share = std::max(widest_share, share.most - share.least);
    }
    low = std::max(low, least);
    high = std::min(high, most);
    if (low > high) {
        return false;
    }
    // Gaps between totals matter only if a share can step right over the sums that are wanted.
    const bool bounds_tell_all = low == least || high == most || widest_share <= high - low + 1;
    if (bounds_tell_all || most - least > static_cast<Value>(widest_span)) {
        sift_by_bounds(high - least, most - low);
        return true;
    }
    const auto from = static_cast<std::size_t>(low - least);
    const auto to = static_cast<std::size_t>(high - least);
    if (to < 64) {
        return sift_exactly<64>(from, to);
    }
    return to < 256 ? sift_exactly<256>(from, to) : sift_exactly<widest_span + 1>(from, to);
}

void Shares::sift_by_bounds(Value spare_above_least, Value spare_below_most) {
    for (const Share& share : shares_) {
        for (std::size_t number = share.begin; number < share.end; ++number) {
            Choice& choice = choices_[number];
            choice.usable = choice.total - share.least <= spare_above_least &&
                            share.most - choice.total <= spare_below_most;
        }
    }
}

// Subset sum on rows of bits, where bit n stands for a total of n above the least.
template <std::size_t Width>
bool Shares::sift_exactly(std::size_t low, std::size_t high) {
    using Totals = std::bitset<Width>;
    work_ += choices_.size() * (Width / 16);
    thread_local std::vector<Totals> reused;
    std::vector<Totals>& reached = reused;  // by the shares before each
    reached.resize(shares_.size());
    Totals totals(1);
    for (std::size_t place = 0; place < shares_.size(); ++place) {
        const Share& share = shares_[place];
        reached[place] = totals;
        totals.reset();
        for (std::size_t number = share.begin; number < share.end; ++number) {
            totals |= reached[place]
                      << static_cast<std::size_t>(choices_[number].total - share.least);
        }
    }
    Totals wanted = totals & ((~Totals() >> (Width - 1 - (high - low))) << low);
    if (wanted.none()) {
        return false;
    }
    for (std::size_t place = shares_.size(); place-- > 0;) {
        const Share& share = shares_[place];
        Totals wanted_before;
        for (std::size_t number = share.begin; number < share.end; ++number) {
            Choice& choice = choices_[number];
            const auto step = static_cast<std::size_t>(choice.total - share.least);
            const Totals ways = (wanted >> step) & reached[place];
            choice.usable = ways.any();
            wanted_before |= ways;
        }
        wanted = wanted_before;
    }
    return true;
}

}  // namespace kernel
