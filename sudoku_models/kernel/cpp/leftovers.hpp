// The law of leftovers: two sets of k houses hold the same digits, and so do the cells that are in
// only one of the sets.
#pragma once

#include "problem.hpp"

namespace kernel {

// Sets the first few of a family of disjoint houses, such as the first three rows,
// against the houses of another family that cover it best.
Propagators leftovers(const std::vector<std::vector<Variable>>& houses, std::size_t cells);

}  // namespace kernel
