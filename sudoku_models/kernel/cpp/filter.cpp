#include "filter.hpp"

#include <algorithm>
#include <iterator>

#include "store.hpp"

namespace kernel {
namespace {

struct Condition {
    Variable variable;
    Domain value;
};

std::vector<Variable> variables_of(const Constraint& constraint) {
    std::vector<Variable> variables = constraint.scope;
    for (const Is& condition : constraint.when) {
        variables.push_back(condition.variable);
    }
    return variables;
}

class FilterPropagator final : public Propagator {
public:
    FilterPropagator(const Network& network, const Constraint& constraint,
                     std::unique_ptr<Filter> filter)
        : Propagator(variables_of(constraint),
                     filter->is_idempotent() && !has_repeat(variables_of(constraint))),
          scope_(constraint.scope),
          filter_(std::move(filter)) {
        for (const Is& each : constraint.when) {
            when_.push_back(
                {each.variable, domain_of(network.alphabet(each.variable), each.value)});
        }
    }

    bool propagate(Store& store) const override {
        store.spend(15);
        const Condition* open = nullptr;
        for (const Condition& condition : when_) {
            const Domain domain = store[condition.variable];
            if (domain == condition.value) {
                continue;
            }
            if ((domain & condition.value) == 0 || open != nullptr) {
                return true;
            }
            open = &condition;
        }
        thread_local std::vector<Domain> reused;
        std::vector<Domain>& domains = reused;
        domains.resize(scope_.size());
        for (std::size_t place = 0; place < scope_.size(); ++place) {
            domains[place] = store[scope_[place]];
        }
        Work work = 0;
        const bool can_hold = filter_->narrow(domains, work);
        store.spend(work);
        if (open != nullptr) {
            return can_hold || store.keep(open->variable, ~open->value);
        }
        return can_hold && apply(store, domains);
    }

private:
    bool apply(Store& store, const std::vector<Domain>& domains) const {
        for (std::size_t place = 0; place < scope_.size(); ++place) {
            if (!store.keep(scope_[place], domains[place])) {
                return false;
            }
        }
        return true;
    }

    std::vector<Variable> scope_;
    std::vector<Condition> when_;
    std::unique_ptr<Filter> filter_;
};

class Translated final : public Filter {
public:
    Translated(std::vector<std::vector<Domain>> meanings, std::unique_ptr<Filter> filter)
        : meanings_(std::move(meanings)), filter_(std::move(filter)) {}

    bool narrow(std::vector<Domain>& domains, Work& work) const override {
        std::vector<Domain> common(domains.size());
        for (std::size_t place = 0; place < domains.size(); ++place) {
            for (const auto rank : Ranks{domains[place]}) {
                common[place] |= meanings_[place][rank];
            }
        }
        work += 20 * domains.size();
        if (!filter_->narrow(common, work)) {
            return false;
        }
        for (std::size_t place = 0; place < domains.size(); ++place) {
            for (const auto rank : Ranks{domains[place]}) {
                if ((common[place] & meanings_[place][rank]) == 0) {
                    domains[place] &= ~only(rank);
                }
            }
        }
        return true;
    }

    [[nodiscard]] bool is_idempotent() const override { return filter_->is_idempotent(); }

private:
    std::vector<std::vector<Domain>> meanings_;  // each variable's values, in the common alphabet
    std::unique_ptr<Filter> filter_;
};

}  // namespace

std::unique_ptr<Propagator> make_propagator(const Network& network, const Constraint& constraint,
                                            std::unique_ptr<Filter> filter) {
    return std::make_unique<FilterPropagator>(network, constraint, std::move(filter));
}

Alphabet common_alphabet(const Network& network, const std::vector<Variable>& scope) {
    Alphabet common;
    for (const Variable variable : scope) {
        const Alphabet& own = network.alphabet(variable);
        if (own != common) {
            Alphabet both;
            std::set_union(common.begin(), common.end(), own.begin(), own.end(),
                           std::back_inserter(both));
            common = std::move(both);
        }
        if (common.size() > most_values) {
            throw TooWide("a constraint's variables have more than 64 values between them");
        }
    }
    return common;
}

std::unique_ptr<Filter> translated(const Network& network, const std::vector<Variable>& scope,
                                   std::unique_ptr<Filter> filter) {
    const Alphabet common = common_alphabet(network, scope);
    const auto speaks_it = [&](Variable variable) { return network.alphabet(variable) == common; };
    if (std::all_of(scope.begin(), scope.end(), speaks_it)) {
        return filter;
    }
    std::vector<std::vector<Domain>> meanings;
    for (const Variable variable : scope) {
        std::vector<Domain>& own = meanings.emplace_back();
        for (const Value value : network.alphabet(variable)) {
            own.push_back(domain_of(common, value));
        }
    }
    return std::make_unique<Translated>(std::move(meanings), std::move(filter));
}

}  // namespace kernel
