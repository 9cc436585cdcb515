// The domains of one search, the trail that undoes changes to them, and the propagation loop.
#pragma once

#include <limits>
#include <vector>

#include "problem.hpp"

namespace kernel {

enum class Outcome : std::uint8_t { stable, failed, paused };

class Store {
public:
    Store(const Problem& problem, std::vector<Domain> domains);

    [[nodiscard]] Domain operator[](Variable variable) const { return domains_[variable]; }
    [[nodiscard]] const std::vector<Domain>& domains() const { return domains_; }

    // Holds a variable to some values. False, with no change, if that leaves it none.
    bool keep(Variable variable, Domain allowed) {
        const Domain before = domains_[variable];
        const Domain after = before & allowed;
        if (after == before || after == 0) {
            return after != 0;
        }
        trail_[changes_++] = {variable, before};
        domains_[variable] = after;
        if (is_fixed(after)) {
            newly_fixed_.push_back(variable);
        }
        agenda_.wake(problem_.watchers[variable]);
        return true;
    }

    // Runs propagators until none has more to say, one fails, or the work done reaches `until`.
    Outcome propagate(Work until = std::numeric_limits<Work>::max());
    // Whether the propagators that only help search are to run too. At first they are not.
    void use_helpers(bool wanted) {
        in_use_ = wanted ? problem_.propagators.size() : problem_.plain;
    }
    // The variables of the constraint that last failed.
    [[nodiscard]] const std::vector<Variable>& culprits() const { return *culprits_; }

    // A stable position can be returned to: `undo(mark)`.
    [[nodiscard]] std::size_t mark() const { return changes_; }
    void undo(std::size_t mark);

    // In a stable position: whether propagation fails if the variable takes the value.
    bool refutes(Variable variable, Value value);
    // The values left to each variable.
    [[nodiscard]] Rows values() const;

    [[nodiscard]] Work work() const { return work_; }
    void spend(Work work) { work_ += work; }

private:
    struct Change {
        Variable variable;
        Domain before;
    };

    bool clear_peers(Variable fixed);

    const Problem& problem_;
    std::vector<Domain> domains_;
    std::vector<Change> trail_;
    std::size_t changes_ = 0;
    std::vector<Variable> newly_fixed_;
    Agenda agenda_;
    std::size_t in_use_;
    bool started_empty_ = false;
    std::vector<Variable> clash_;
    const std::vector<Variable>* culprits_ = &clash_;
    Work work_ = 0;
};

}  // namespace kernel
