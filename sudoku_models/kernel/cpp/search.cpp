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
                recover();
                break;
        }
    }
}

Rows Search::take_solutions() { return std::exchange(solutions_, {}); }

void Search::branch() {
    const auto guess = brancher_.choose(store_);
    if (!guess) {
        record_solution();
        // The helpers avoid dead ends, so they do not pay where those are fewer than solutions.
        store_.use_helpers(dead_ends_ >= count_);
        // Other values of the remaining unknowns would only repeat this solution.
        while (!decisions_.empty() && decisions_.back().guess.variable >= problem_.distinguishing) {
            decisions_.pop_back();
        }
        backtrack();
    } else if (nodes_++ == 0) {
        store_.use_helpers(true);
    } else {
        decisions_.push_back({*guess, store_.mark()});
        last_guessed_ = guess->variable;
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

// Until there is a solution to lose, it now and then starts again on what the dead ends have
// taught.
void Search::recover() {
    if (decisions_.empty()) {
        exhausted_ = true;
        return;
    }
    store_.use_helpers(++dead_ends_ >= count_);
    brancher_.blame(store_.culprits(), last_guessed_);
    if (count_ == 0 && nodes_ > restart_at_ && decisions_.size() > 1) {
        restart_at_ *= 2;
        store_.undo(decisions_.front().mark);
        decisions_.clear();
    } else {
        backtrack();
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
    last_guessed_ = last.guess.variable;
    store_.keep(last.guess.variable, ~last.guess.value);
}

}  // namespace kernel
