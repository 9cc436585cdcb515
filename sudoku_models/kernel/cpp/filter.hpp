// A filter knows one primitive. A propagator made from it adds the store, and the conditions.
#pragma once

#include <memory>
#include <vector>

#include "problem.hpp"

namespace kernel {

class Filter {
public:
    virtual ~Filter() = default;

    // Narrows the domains of the scope, in its order. False if the primitive cannot hold.
    virtual bool narrow(std::vector<Domain>& domains, Work& work) const = 0;
    // Whether narrowing what it has just narrowed never finds more.
    [[nodiscard]] virtual bool is_idempotent() const = 0;
};

// Runs a filter where all its conditions are true. Where one is open, it tests that one.
std::unique_ptr<Propagator> make_propagator(const Network& network, const Constraint& constraint,
                                            std::unique_ptr<Filter> filter);

// The values that any variable of a scope may take.
Alphabet common_alphabet(const Network& network, const std::vector<Variable>& scope);

// Lets a filter that thinks in one common alphabet work on variables with several.
std::unique_ptr<Filter> translated(const Network& network, const std::vector<Variable>& scope,
                                   std::unique_ptr<Filter> filter);

}  // namespace kernel
