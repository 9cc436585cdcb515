// What to try next: the variable with the fewest values for its share of the dead ends.
#pragma once

#include <optional>
#include <random>
#include <vector>

#include "store.hpp"

namespace kernel {

struct Guess {
    Variable variable;
    Domain value;
};

class Brancher {
public:
    // The `preferred` values are tried first. A seed shuffles the order of the values.
    Brancher(const Problem& problem, std::vector<Domain> preferred,
             std::optional<std::uint32_t> seed);

    // Nothing, once every variable is fixed. Those that tell solutions apart come first.
    std::optional<Guess> choose(Store& store);
    // Notes a dead end: the variables of the constraint that failed, and the one last guessed at.
    void blame(const std::vector<Variable>& culprits, Variable guessed);

private:
    [[nodiscard]] std::optional<Variable> most_urgent(const Store& store, std::size_t begin,
                                                      std::size_t end) const;
    [[nodiscard]] std::optional<Guess> two_spots(Store& store, double weight_to_beat) const;
    Domain value_for(Variable variable, Domain domain);

    const Problem& problem_;
    std::vector<Domain> preferred_;
    std::optional<std::minstd_rand> random_;
    bool is_steered_;
    std::vector<double> weights_;
    double blame_ = 1;
};

}  // namespace kernel
