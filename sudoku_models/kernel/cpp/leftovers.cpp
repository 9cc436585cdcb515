#include "leftovers.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "store.hpp"

namespace kernel {
namespace {

// More cells than this on each side seldom rule anything out.
constexpr std::size_t most_left_over = 8;

using Cells = std::vector<Variable>;
using Family = std::vector<const Cells*>;

// The first half of its cells hold the same digits as the second.
class SameDigits final : public Propagator {
public:
    using Propagator::Propagator;

    bool propagate(Store& store) const override {
        const Cells& cells = watched();
        const std::size_t half = cells.size() / 2;
        store.spend(10 + (4 * cells.size()));
        return supply(store, 0, half) && supply(store, half, 0);
    }

private:
    // One half has only the digits that the other can have, and has those that it does have.
    bool supply(Store& store, std::size_t own, std::size_t other) const {
        const Cells& cells = watched();
        Domain possible = 0;
        Domain placed = 0;
        Domain once = 0;
        Domain twice = 0;
        for (std::size_t place = 0; place < cells.size() / 2; ++place) {
            const Domain there = store[cells[other + place]];
            const Domain here = store[cells[own + place]];
            possible |= there;
            placed |= is_fixed(there) ? there : 0;
            twice |= once & here;
            once |= here;
        }
        for (std::size_t place = 0; place < cells.size() / 2; ++place) {
            const Variable cell = cells[own + place];
            const Domain only_here = store[cell] & placed & ~twice;
            if (!store.keep(cell, only_here != 0 ? only_here : possible)) {
                return false;
            }
        }
        return true;
    }
};

std::vector<Family> families_of(const std::vector<Cells>& houses, std::size_t cells) {
    std::vector<Family> families;
    std::vector<bool> covered(cells, true);
    for (const Cells& house : houses) {
        if (std::any_of(house.begin(), house.end(), [&](Variable cell) { return covered[cell]; })) {
            families.emplace_back();
            covered.assign(cells, false);
        }
        families.back().push_back(&house);
        for (const Variable cell : house) {
            covered[cell] = true;
        }
    }
    return families;
}

// The cells only in `area`, then those only in the `count` houses that lie most within it.
Cells left_over(std::vector<int> area, std::size_t count, const Family& family) {
    std::vector<std::pair<int, std::size_t>> outside;
    for (std::size_t number = 0; number < family.size(); ++number) {
        const auto add = [&](int sum, Variable cell) { return sum + 1 - area[cell]; };
        outside.emplace_back(
            std::accumulate(family[number]->begin(), family[number]->end(), 0, add), number);
    }
    std::sort(outside.begin(), outside.end());
    for (std::size_t place = 0; place < count; ++place) {
        for (const Variable cell : *family[outside[place].second]) {
            --area[cell];
        }
    }
    Cells cells;
    for (const int side : {1, -1}) {
        for (Variable cell = 0; cell < area.size(); ++cell) {
            if (area[cell] == side) {
                cells.push_back(cell);
            }
        }
    }
    return cells;
}

}  // namespace

Propagators leftovers(const std::vector<std::vector<Variable>>& houses, std::size_t cells) {
    const std::vector<Family> families = families_of(houses, cells);
    std::set<Cells> found;
    for (auto lines = families.begin(); lines != families.end(); ++lines) {
        std::vector<int> area(cells);
        for (std::size_t count = 1; count < lines->size(); ++count) {
            for (const Variable cell : *(*lines)[count - 1]) {
                area[cell] = 1;
            }
            for (auto other = lines + 1; other != families.end(); ++other) {
                if (other->size() >= count) {
                    found.insert(left_over(area, count, *other));
                }
            }
        }
    }
    Propagators made;
    for (const Cells& both_sides : found) {
        if (!both_sides.empty() && both_sides.size() <= 2 * most_left_over) {
            made.push_back(std::make_unique<SameDigits>(both_sides));
        }
    }
    return made;
}

}  // namespace kernel
