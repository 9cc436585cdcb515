#include "problem.hpp"

#include <algorithm>

#include "all_different.hpp"
#include "automaton.hpp"
#include "leftovers.hpp"
#include "linear.hpp"
#include "pointing.hpp"
#include "table.hpp"

namespace kernel {
namespace {

// Whether peers can keep a group apart: it always binds, has one alphabet, and no repeat.
bool is_plain(const Network& network, const AllDifferent& group) {
    const std::vector<Variable>& scope = group.scope;
    const auto is_like_first = [&](Variable variable) {
        return network.alphabet_numbers.at(variable) == network.alphabet_numbers.at(scope.front());
    };
    return group.when.empty() && std::all_of(scope.begin(), scope.end(), is_like_first) &&
           !has_repeat(scope);
}

bool is_house(const Network& network, const std::vector<Variable>& scope) {
    const auto is_cell = [&](Variable variable) { return variable < network.cells; };
    return std::all_of(scope.begin(), scope.end(), is_cell) &&
           scope.size() == network.alphabet(scope.front()).size();
}

Peers peers_of(const Network& network) {
    Peers peers(network.alphabet_numbers.size());
    for (const AllDifferent& group : network.groups) {
        if (is_plain(network, group)) {
            for (const Variable variable : group.scope) {
                std::vector<Variable>& own = peers[variable];
                std::remove_copy(group.scope.begin(), group.scope.end(), std::back_inserter(own),
                                 variable);
            }
        }
    }
    for (std::vector<Variable>& own : peers) {
        std::sort(own.begin(), own.end());
        own.erase(std::unique(own.begin(), own.end()), own.end());
    }
    return peers;
}

// The propagators of every primitive but the houses, those with the fewest variables first.
Propagators filters_of(const Network& network, const Peers& peers) {
    Propagators made;
    for (const Table& table : network.tables) {
        made.push_back(make_propagator(network, table, table_filter(network, table)));
    }
    for (const AllDifferent& group : network.groups) {
        const std::vector<Variable>& scope = group.scope;
        if (!is_plain(network, group) || (scope.size() > 2 && !is_house(network, scope))) {
            made.push_back(make_propagator(network, group,
                                           translated(network, scope, all_different_filter())));
        }
    }
    for (const Linear& sum : network.sums) {
        made.push_back(make_propagator(network, sum, linear_filter(network, sum, peers)));
    }
    AutomatonFilters automata;
    for (const Automaton& automaton : network.automata) {
        made.push_back(make_propagator(network, automaton, automata.make(network, automaton)));
    }
    std::stable_sort(made.begin(), made.end(), [](const auto& first, const auto& second) {
        return first->watched().size() < second->watched().size();
    });
    return made;
}

void append(Propagators& propagators, Propagators more) {
    std::move(more.begin(), more.end(), std::back_inserter(propagators));
}

}  // namespace

Problem::Problem(const Network& network)
    : alphabets(network.alphabets),
      alphabet_numbers(network.alphabet_numbers),
      distinguishing(std::min(network.distinguishing, alphabet_numbers.size())),
      peers(peers_of(network)),
      watchers(alphabet_numbers.size()),
      involvement(alphabet_numbers.size(), 1) {
    Propagators helpers;
    for (const AllDifferent& group : network.groups) {
        if (group.scope.size() < 2 || !is_plain(network, group)) {
            continue;
        }
        if (is_house(network, group.scope)) {
            houses.push_back(group.scope);
            propagators.push_back(hidden_singles(group.scope));
        } else if (group.scope.size() > 2) {
            helpers.push_back(hidden_singles(group.scope));
        }
    }
    append(propagators, filters_of(network, peers));
    plain = propagators.size();
    append(propagators, std::move(helpers));
    for (const Linear& sum : network.sums) {
        if (auto filter = regrouped_linear_filter(network, sum, peers)) {
            propagators.push_back(make_propagator(network, sum, std::move(filter)));
        }
    }
    append(propagators, leftovers(houses, network.cells));
    for (const std::vector<Variable>& house : houses) {
        propagators.push_back(pointing(house, peers));
    }
    for (std::size_t number = 0; number < propagators.size(); ++number) {
        const std::vector<Variable>& watched = propagators[number]->watched();
        for (const Variable variable : watched) {
            add_watcher(watchers.at(variable), number);
            involvement[variable] += 1 / static_cast<double>(watched.size());
        }
    }
}

std::vector<Domain> Problem::full_domains() const {
    std::vector<Domain> domains;
    domains.reserve(alphabet_numbers.size());
    for (const std::size_t number : alphabet_numbers) {
        domains.push_back(first_ranks(alphabets.at(number).size()));
    }
    return domains;
}

}  // namespace kernel
