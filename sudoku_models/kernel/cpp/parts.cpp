#include "parts.hpp"

#include <algorithm>
#include <numeric>

namespace kernel {
namespace {

// In a shorter sum, the order as given loses little.
constexpr std::size_t long_sum = 6;

// For each place, the weight of a cell that counts by its digit alone, or else 0.
std::vector<Value> plain_weights(const Network& network, const Linear& linear) {
    std::vector<Value> weights(linear.scope.size());
    for (const Term& term : linear.terms) {
        weights.at(term.place) = linear.scope.at(term.place) < network.cells ? term.weight : 0;
    }
    for (const Term& term : linear.terms) {
        if (term.value) {
            weights[term.place] = 0;
        }
    }
    return weights;
}

std::vector<Part> first_fit(const Network& network, const Linear& linear, const Peers& peers,
                            const std::vector<std::size_t>& order) {
    const std::vector<Value> weights = plain_weights(network, linear);
    std::vector<Part> parts;
    for (const std::size_t place : order) {
        const std::vector<Variable>& seen = peers.at(linear.scope[place]);
        const auto is_mate = [&](std::size_t other) {
            return weights[other] == weights[place] &&
                   std::binary_search(seen.begin(), seen.end(), linear.scope[other]);
        };
        const auto fits = [&](const Part& part) {
            return std::all_of(part.begin(), part.end(), is_mate);
        };
        const auto home =
            weights[place] == 0 ? parts.end() : std::find_if(parts.begin(), parts.end(), fits);
        (home == parts.end() ? parts.emplace_back() : *home).push_back(place);
    }
    return parts;
}

std::vector<std::size_t> every_place(const Linear& linear) {
    std::vector<std::size_t> places(linear.scope.size());
    std::iota(places.begin(), places.end(), 0);
    return places;
}

}  // namespace

std::vector<Part> parts_in_order(const Network& network, const Linear& linear, const Peers& peers) {
    return first_fit(network, linear, peers, every_place(linear));
}

std::vector<Part> largest_parts(const Network& network, const Linear& linear, const Peers& peers) {
    std::vector<std::size_t> order = every_place(linear);
    const std::vector<Value> weights = plain_weights(network, linear);
    const auto is_plain = [&](std::size_t place) { return weights[place] != 0; };
    const auto end = std::stable_partition(order.begin(), order.end(), is_plain);
    if (static_cast<std::size_t>(end - order.begin()) < long_sum) {
        return first_fit(network, linear, peers, order);
    }
    std::vector<bool> is_left(peers.size());
    std::for_each(order.begin(), end,
                  [&](std::size_t place) { is_left[linear.scope[place]] = true; });
    const auto overlap = [&](const AllDifferent& group) {
        return std::count_if(group.scope.begin(), group.scope.end(),
                             [&](Variable cell) { return is_left.at(cell); });
    };
    const auto overlaps_less = [&](const AllDifferent& one, const AllDifferent& other) {
        return overlap(one) < overlap(other);
    };
    for (auto next = order.begin(); next != end;) {
        const auto best =
            std::max_element(network.groups.begin(), network.groups.end(), overlaps_less);
        if (best == network.groups.end() || overlap(*best) < 2) {
            break;
        }
        for (const Variable cell : best->scope) {
            is_left[cell] = false;
        }
        next = std::stable_partition(
            next, end, [&](std::size_t place) { return !is_left[linear.scope[place]]; });
    }
    return first_fit(network, linear, peers, order);
}

std::size_t pairs_within(const std::vector<Part>& parts) {
    std::size_t pairs = 0;
    for (const Part& part : parts) {
        pairs += part.size() * (part.size() - 1) / 2;
    }
    return pairs;
}

}  // namespace kernel
