#include "search.hpp"

#include <utility>

namespace kernel {

Search::Search(const Problem& problem, std::vector<Domain> domains, Brancher brancher,
               std::uint64_t limit, std::uint64_t listed)
    : problem_(problem),
      store_(problem, std::move(domains)),
      brancher_(std::move(brancher)),
      limit_(limit),
      listed_(listed) {}

void Search::advance(Work work) {
    const Work until = store_.work() + work;
    while (!exhausted_ && count_ < limit_) {
        switch (store_.propagate(until)) {
            case Outcome::paused:
                return;
            case Outcome::stable:
                branch();
                break;
            case Outcome::failed:
                brancher_.blame(store_.culprits());
                if (nodes_ > 1) brancher_.blame_guess(last_);
                backtrack();
                break;
        }
    }
}

Rows Search::take_solutions() { return std::exchange(solutions_, {}); }

void Search::branch() {
    const auto guess = brancher_.choose(store_);
    if (!guess) {
        record_solution();
        // Other values of the remaining unknowns would only repeat this solution.
        while (!decisions_.empty() && decisions_.back().guess.variable >= problem_.distinguishing) {
            decisions_.pop_back();
        }
        backtrack();
    } else if (nodes_++ == 0) {
        store_.use_every_propagator();
    } else {
        decisions_.push_back({*guess, store_.mark()});
        last_ = guess->variable;
        store_.keep(guess->variable, guess->value);
    }
}

void Search::record_solution() {
    if (count_++ < listed_) {
        std::vector<Value>& values = solutions_.emplace_back();
        for (Variable variable = 0; variable < store_.domains().size(); ++variable) {
            values.push_back(problem_.alphabet(variable)[lowest(store_[variable])]);
        }
    }
}

// Takes back the last guess, and goes on without it.
void Search::backtrack() {
    if (decisions_.empty()) {
        exhausted_ = true;
        return;
    }
    const Decision last = decisions_.back();
    decisions_.pop_back();
    store_.undo(last.mark);
    last_ = last.guess.variable;
    store_.keep(last.guess.variable, ~last.guess.value);
}

}  // namespace kernel
