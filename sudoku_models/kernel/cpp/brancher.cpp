#include "brancher.hpp"

namespace kernel {
namespace {

// Each dead end weighs this much more than the one before, so that old ones fade.
constexpr double growth = 1.001;
constexpr double heaviest = 1e100;

}  // namespace

Brancher::Brancher(const Problem& problem, std::vector<Domain> preferred,
                   std::optional<std::uint32_t> seed)
    : problem_(problem), preferred_(std::move(preferred)), weights_(preferred_.size(), 1) {
    if (seed) {
        std::seed_seq spread{*seed};
        random_.emplace(spread);
    }
}

std::optional<Guess> Brancher::choose(Store& store) {
    store.spend(20 + problem_.distinguishing);
    auto variable = most_urgent(store, 0, problem_.distinguishing);
    if (!variable) {
        store.spend(weights_.size() - problem_.distinguishing);
        variable = most_urgent(store, problem_.distinguishing, weights_.size());
    }
    if (!variable) {
        return std::nullopt;
    }
    return Guess{*variable, value_for(*variable, store[*variable])};
}

std::optional<Variable> Brancher::most_urgent(const Store& store, std::size_t begin,
                                              std::size_t end) const {
    std::optional<Variable> best;
    double best_weight = -1;
    double best_size = 1;
    for (auto variable = static_cast<Variable>(begin); variable < end; ++variable) {
        if (is_fixed(store[variable])) {
            continue;
        }
        const auto size = static_cast<double>(size_of(store[variable]));
        if (weights_[variable] * best_size > best_weight * size) {
            best = variable;
            best_weight = weights_[variable];
            best_size = size;
        }
    }
    return best;
}

Domain Brancher::value_for(Variable variable, Domain domain) {
    if ((domain & preferred_[variable]) != 0) {
        domain &= preferred_[variable];
    }
    if (random_) {
        for (std::size_t skipped = (*random_)() % size_of(domain); skipped > 0; --skipped) {
            domain = without_lowest(domain);
        }
    }
    return only(lowest(domain));
}

void Brancher::blame_guess(Variable variable) { weights_[variable] += blame_; }

void Brancher::blame(const std::vector<Variable>& variables) {
    for (const Variable variable : variables) {
        weights_[variable] += blame_ / static_cast<double>(variables.size());
    }
    blame_ *= growth;
    if (blame_ > heaviest) {
        for (double& weight : weights_) {
            weight /= heaviest;
        }
        blame_ /= heaviest;
    }
}

}  // namespace kernel
