#include "all_different.hpp"

#include "store.hpp"

namespace kernel {
namespace {

class AllDifferentFilter final : public Filter {
public:
    bool narrow(std::vector<Domain>& domains, Work& work) const override {
        work += 4 * domains.size();
        Domain taken = 0;
        Domain anywhere = 0;
        for (const Domain domain : domains) {
            if (is_fixed(domain)) {
                if ((taken & domain) != 0) {
                    return false;
                }
                taken |= domain;
            }
            anywhere |= domain;
        }
        for (Domain& domain : domains) {
            if (!is_fixed(domain)) {
                domain &= ~taken;
            }
            if (domain == 0) {
                return false;
            }
        }
        return size_of(anywhere) >= domains.size();
    }

    [[nodiscard]] bool is_idempotent() const override { return false; }
};

class HiddenSingles final : public Propagator {
public:
    using Propagator::Propagator;

    bool propagate(Store& store) const override {
        const std::vector<Variable>& group = watched();
        store.spend(5 + (2 * group.size()));
        Domain once = 0;
        Domain twice = 0;
        Domain placed = 0;
        for (const Variable variable : group) {
            const Domain domain = store[variable];
            twice |= once & domain;
            once |= domain;
            placed |= is_fixed(domain) ? domain : 0;
        }
        if (size_of(once) != group.size()) {
            return size_of(once) > group.size();
        }
        const Domain hidden = once & ~twice & ~placed;
        if (hidden == 0) {
            return true;
        }
        for (const Variable variable : group) {
            const Domain needed_here = store[variable] & hidden;
            if (needed_here != 0 && !(is_fixed(needed_here) && store.keep(variable, needed_here))) {
                return false;
            }
        }
        return true;
    }
};

}  // namespace

std::unique_ptr<Filter> all_different_filter() { return std::make_unique<AllDifferentFilter>(); }

std::unique_ptr<Propagator> hidden_singles(std::vector<Variable> group) {
    return std::make_unique<HiddenSingles>(std::move(group));
}

}  // namespace kernel
