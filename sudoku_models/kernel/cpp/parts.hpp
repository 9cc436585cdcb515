// Splitting a sum into parts: cells that share a weight and all differ, or any one variable.
#pragma once

#include "problem.hpp"

namespace kernel {

using Part = std::vector<std::size_t>;  // places in the scope

// Each cell joins the first part that it fits, as in the Python engine.
std::vector<Part> parts_in_order(const Network& network, const Linear& linear, const Peers& peers);
// The same, but the group that has most of the sum's cells goes first, then the next, and so on.
std::vector<Part> largest_parts(const Network& network, const Linear& linear, const Peers& peers);
// How many pairs of cells the parts know to differ.
std::size_t pairs_within(const std::vector<Part>& parts);

}  // namespace kernel
