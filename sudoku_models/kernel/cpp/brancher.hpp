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
    void blame(const std::vector<Variable>& variables);
    void blame_guess(Variable variable);

private:
    [[nodiscard]] std::optional<Variable> most_urgent(const Store& store, std::size_t begin,
                                                      std::size_t end) const;
    Domain value_for(Variable variable, Domain domain);

    const Problem& problem_;
    std::vector<Domain> preferred_;
    std::optional<std::minstd_rand> random_;
    std::vector<double> weights_;
    double blame_ = 1;
};

}  // namespace kernel
