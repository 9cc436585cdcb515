// Filtering an automaton: a value stays if it lies on a path from the start to an accepting state.
#pragma once

#include <map>

#include "filter.hpp"

namespace kernel {

struct StateGraph;

// Makes the filters of one network. Automata with one machine and alphabet share their graph.
class AutomatonFilters {
public:
    std::unique_ptr<Filter> make(const Network& network, const Automaton& automaton);

private:
    std::map<std::pair<std::size_t, Alphabet>, std::shared_ptr<const StateGraph>> graphs_;
};

}  // namespace kernel
