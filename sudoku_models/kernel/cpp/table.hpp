// Filtering a table: a value stays if some row that is still possible has it.
#pragma once

#include "filter.hpp"

namespace kernel {

std::unique_ptr<Filter> table_filter(const Network& network, const Table& table);

}  // namespace kernel
