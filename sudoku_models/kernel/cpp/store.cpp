#include "store.hpp"

namespace kernel {

Store::Store(const Problem& problem, std::vector<Domain> domains)
    : problem_(problem),
      domains_(std::move(domains)),
      agenda_(problem.propagators.size()),
      in_use_(problem.plain) {
    std::size_t values = 0;
    for (Variable variable = 0; variable < domains_.size(); ++variable) {
        values += size_of(domains_[variable]);
        if (domains_[variable] == 0) {
            started_empty_ = true;
        } else if (is_fixed(domains_[variable])) {
            newly_fixed_.push_back(variable);
        }
    }
    trail_.resize(values);  // every change removes a value
}

Outcome Store::propagate(Work until) {
    if (started_empty_) {
        return Outcome::failed;
    }
    while (work_ < until) {
        // Clearing a value from peers is the cheapest deduction, and filters rely on its being
        // done.
        while (!newly_fixed_.empty()) {
            const Variable fixed = newly_fixed_.back();
            newly_fixed_.pop_back();
            if (!clear_peers(fixed)) {
                return Outcome::failed;
            }
        }
        const auto next = agenda_.first();
        if (!next || *next >= in_use_) {
            return Outcome::stable;
        }
        agenda_.drop(*next);
        const Propagator& propagator = *problem_.propagators[*next];
        if (!propagator.propagate(*this)) {
            culprits_ = &propagator.watched();
            return Outcome::failed;
        }
        if (propagator.is_idempotent()) {
            agenda_.drop(*next);
        }
    }
    return Outcome::paused;
}

bool Store::clear_peers(Variable fixed) {
    const Domain value = domains_[fixed];
    const std::vector<Variable>& peers = problem_.peers[fixed];
    spend(10 + (2 * peers.size()));
    for (const Variable peer : peers) {
        if ((domains_[peer] & value) != 0 && !keep(peer, ~value)) {
            clash_ = {fixed, peer};
            culprits_ = &clash_;
            return false;
        }
    }
    return true;
}

void Store::undo(std::size_t mark) {
    while (changes_ > mark) {
        const Change& change = trail_[--changes_];
        domains_[change.variable] = change.before;
    }
    newly_fixed_.clear();
    agenda_.clear();
}

bool Store::refutes(Variable variable, Value value) {
    const Domain supposed = domain_of(problem_.alphabet(variable), value);
    const std::size_t before = mark();
    const bool refuted = !keep(variable, supposed) || propagate() == Outcome::failed;
    undo(before);
    return refuted;
}

Rows Store::values() const {
    Rows values(domains_.size());
    for (Variable variable = 0; variable < domains_.size(); ++variable) {
        for (const auto rank : Ranks{domains_[variable]}) {
            values[variable].push_back(problem_.alphabet(variable)[rank]);
        }
    }
    return values;
}

}  // namespace kernel
