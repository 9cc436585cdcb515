#include "pointing.hpp"

#include <algorithm>

#include "store.hpp"

namespace kernel {
namespace {

// Cells outside a house that all see the same part of it.
struct Onlookers {
    Domain seen;  // places in the house
    std::vector<Variable> cells;
};

std::vector<Onlookers> onlookers_of(const std::vector<Variable>& house, const Peers& peers) {
    std::vector<Domain> seen_by(peers.size());
    for (std::size_t place = 0; place < house.size(); ++place) {
        for (const Variable peer : peers[house[place]]) {
            seen_by[peer] |= only(place);
        }
    }
    for (const Variable member : house) {
        seen_by[member] = 0;
    }
    std::vector<Onlookers> found;
    for (Variable cell = 0; cell < seen_by.size(); ++cell) {
        if (is_fixed(seen_by[cell])) {
            continue;
        }
        const auto sees_the_same = [&](const Onlookers& each) {
            return each.seen == seen_by[cell];
        };
        const auto alike = std::find_if(found.begin(), found.end(), sees_the_same);
        (alike == found.end() ? found.emplace_back(Onlookers{seen_by[cell], {}}) : *alike)
            .cells.push_back(cell);
    }
    return found;
}

class Pointing final : public Propagator {
public:
    Pointing(const std::vector<Variable>& house, const Peers& peers)
        : Propagator(house, true), onlookers_(onlookers_of(house, peers)) {}

    bool propagate(Store& store) const override {
        const std::vector<Variable>& house = watched();
        store.spend(10 + (2 * house.size()) + (10 * onlookers_.size()));
        Domain open_places = 0;
        Domain open_digits = 0;
        for (std::size_t place = 0; place < house.size(); ++place) {
            const Domain domain = store[house[place]];
            open_places |= is_fixed(domain) ? 0 : only(place);
            open_digits |= is_fixed(domain) ? 0 : domain;
        }
        for (const Onlookers& each : onlookers_) {
            Domain confined = open_digits;
            for (const auto place : Ranks{open_places & ~each.seen}) {
                confined &= ~store[house[place]];
            }
            const auto gives_way = [&](Variable cell) { return store.keep(cell, ~confined); };
            if (confined != 0 && !std::all_of(each.cells.begin(), each.cells.end(), gives_way)) {
                return false;
            }
        }
        return true;
    }

private:
    std::vector<Onlookers> onlookers_;
};

}  // namespace

std::unique_ptr<Propagator> pointing(const std::vector<Variable>& house, const Peers& peers) {
    return std::make_unique<Pointing>(house, peers);
}

}  // namespace kernel
