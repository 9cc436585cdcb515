// Pointing: a digit leaves every cell that sees all of its spots in some house.
#pragma once

#include "problem.hpp"

namespace kernel {

std::unique_ptr<Propagator> pointing(const std::vector<Variable>& house, const Peers& peers);

}  // namespace kernel
