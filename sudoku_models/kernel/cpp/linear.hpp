// Filtering a sum. It is exact for a cage, and for any other sum exact but for the differences
// between its parts, where a part is cells that share a weight and all differ.
#pragma once

#include "filter.hpp"

namespace kernel {

std::unique_ptr<Filter> linear_filter(const Network& network, const Linear& linear,
                                      const Peers& peers);

// The same with parts that are as large as can be. Null where that makes no difference.
std::unique_ptr<Filter> regrouped_linear_filter(const Network& network, const Linear& linear,
                                                const Peers& peers);

}  // namespace kernel
