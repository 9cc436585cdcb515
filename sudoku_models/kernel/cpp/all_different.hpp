// What follows from variables' being all different, beyond a fixed value leaving its peers.
#pragma once

#include "filter.hpp"

namespace kernel {

// Fixed values leave the other variables, and there must be values enough to go round.
std::unique_ptr<Filter> all_different_filter();

// Where a group has just as many values left as variables, a value with one spot goes there.
std::unique_ptr<Propagator> hidden_singles(std::vector<Variable> group);

}  // namespace kernel
