// A network as Python hands it over: numbered variables, and the four primitives on them.
#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <vector>

#include "domain.hpp"

namespace kernel {

// Thrown for a network that needs more than 64 values somewhere, or more than 64-bit sums.
struct TooWide : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The values that a variable may take, in rising order.
using Alphabet = std::vector<Value>;

// The domain that holds just `value`. It is empty if the alphabet lacks it.
inline Domain domain_of(const Alphabet& alphabet, Value value) {
    const auto place = std::lower_bound(alphabet.begin(), alphabet.end(), value);
    if (place == alphabet.end() || *place != value) {
        return 0;
    }
    return only(static_cast<std::size_t>(place - alphabet.begin()));
}

inline bool has_repeat(std::vector<Variable> variables) {
    std::sort(variables.begin(), variables.end());
    return std::adjacent_find(variables.begin(), variables.end()) != variables.end();
}

struct Is {
    Variable variable;
    Value value;
};

struct Constraint {
    std::vector<Variable> scope;
    std::vector<Is> when;
};

struct AllDifferent : Constraint {};

struct Term {
    Value weight;
    std::size_t place;           // in the scope
    std::optional<Value> value;  // with one, the term is 1 or 0; without, the variable's value
};

struct Linear : Constraint {
    std::vector<Term> terms;
    Value low = 0;
    Value high = 0;
};

using Rows = std::vector<std::vector<Value>>;

struct Table : Constraint {
    std::size_t rows = 0;  // which of the network's row lists; equal clues share one
};

struct Transition {
    Value from;
    Value value;
    Value to;
};

struct Machine {
    std::vector<Transition> transitions;
    std::vector<Value> accepting;
};

struct Automaton : Constraint {
    std::size_t machine = 0;  // which of the network's machines
};

struct Network {
    std::vector<Alphabet> alphabets;
    std::vector<std::size_t> alphabet_numbers;  // for each variable
    std::size_t cells = 0;                      // the first variables are the cells
    std::size_t distinguishing = 0;             // and the first ones tell solutions apart
    std::vector<AllDifferent> groups;
    std::vector<Linear> sums;
    std::vector<Table> tables;
    std::vector<Automaton> automata;
    std::vector<Rows> row_lists;
    std::vector<Machine> machines;

    [[nodiscard]] const Alphabet& alphabet(Variable variable) const {
        return alphabets.at(alphabet_numbers.at(variable));
    }
};

}  // namespace kernel
