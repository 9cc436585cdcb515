// A network, compiled. It never changes, so any number of searches and threads may share it.
#pragma once

#include <memory>
#include <vector>

#include "agenda.hpp"
#include "primitives.hpp"

namespace kernel {

class Store;

// Removes the values that one constraint rules out.
class Propagator {
public:
    explicit Propagator(std::vector<Variable> watched, bool is_idempotent = false)
        : watched_(std::move(watched)), is_idempotent_(is_idempotent) {}
    virtual ~Propagator() = default;

    // False if the constraint cannot hold.
    virtual bool propagate(Store& store) const = 0;
    [[nodiscard]] const std::vector<Variable>& watched() const { return watched_; }
    // Whether its own changes need not wake it.
    [[nodiscard]] bool is_idempotent() const { return is_idempotent_; }

private:
    std::vector<Variable> watched_;
    bool is_idempotent_;
};

using Propagators = std::vector<std::unique_ptr<Propagator>>;
// For each variable, in rising order, the others with the same alphabet that must differ from it.
using Peers = std::vector<std::vector<Variable>>;

struct Problem {
    explicit Problem(const Network& network);
    Problem(const Problem&) = delete;
    Problem& operator=(const Problem&) = delete;

    [[nodiscard]] const Alphabet& alphabet(Variable variable) const {
        return alphabets.at(alphabet_numbers.at(variable));
    }
    [[nodiscard]] std::vector<Domain> full_domains() const;

    std::vector<Alphabet> alphabets;
    std::vector<std::size_t> alphabet_numbers;
    std::size_t distinguishing;
    Peers peers;
    // Cheapest first. The first `plain` are those of the Python engine; the rest only help search.
    Propagators propagators;
    std::size_t plain = 0;
    std::vector<std::vector<Watchers>> watchers;  // for each variable
    // For each variable, the weight that it starts a search with: more in many small constraints.
    std::vector<double> involvement;
    std::vector<std::vector<Variable>> houses;
};

}  // namespace kernel
