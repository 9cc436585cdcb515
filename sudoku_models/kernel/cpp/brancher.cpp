#include "brancher.hpp"

namespace kernel {
namespace {

// Each dead end weighs this much more than the one before, so that old ones fade.
constexpr double growth = 1.001;
constexpr double heaviest = 1e100;
constexpr double share_of_the_guess = 0.3;
// A digit's two spots in a house count as a variable with this many values.
constexpr double size_of_two_spots = 2.6;

}  // namespace

Brancher::Brancher(const Problem& problem, std::vector<Domain> preferred,
                   std::optional<std::uint32_t> seed)
    : problem_(problem),
      preferred_(std::move(preferred)),
      is_steered_(seed || preferred_ != problem.full_domains()),
      weights_(problem.involvement) {
    if (seed) {
        std::seed_seq spread{*seed};
        random_.emplace(spread);
    }
}

std::optional<Guess> Brancher::choose(Store& store) {
    store.spend(20 + problem_.distinguishing);
    if (const auto variable = most_urgent(store, 0, problem_.distinguishing)) {
        const std::size_t size = size_of(store[*variable]);
        if (size > 2 && !is_steered_) {
            const double urgency = weights_[*variable] / static_cast<double>(size);
            if (const auto guess = two_spots(store, urgency * size_of_two_spots)) {
                return guess;
            }
        }
        return Guess{*variable, value_for(*variable, store[*variable])};
    }
    store.spend(weights_.size() - problem_.distinguishing);
    if (const auto variable = most_urgent(store, problem_.distinguishing, weights_.size())) {
        return Guess{*variable, value_for(*variable, store[*variable])};
    }
    return std::nullopt;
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

// A digit with two spots in a house, in the heaviest cell that has one.
std::optional<Guess> Brancher::two_spots(Store& store, double weight_to_beat) const {
    std::optional<Guess> best;
    for (const std::vector<Variable>& house : problem_.houses) {
        store.spend(3 * house.size());
        Domain once = 0;
        Domain twice = 0;
        Domain thrice = 0;
        for (const Variable cell : house) {
            thrice |= twice & store[cell];
            twice |= once & store[cell];
            once |= store[cell];
        }
        for (const Variable cell : house) {
            const Domain digits = store[cell] & twice & ~thrice;
            if (digits != 0 && weights_[cell] > weight_to_beat) {
                weight_to_beat = weights_[cell];
                best = Guess{cell, only(lowest(digits))};
            }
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

void Brancher::blame(const std::vector<Variable>& culprits, Variable guessed) {
    for (const Variable variable : culprits) {
        weights_[variable] += blame_ / static_cast<double>(culprits.size());
    }
    weights_[guessed] += blame_ * share_of_the_guess;
    blame_ *= growth;
    if (blame_ > heaviest) {
        for (double& weight : weights_) {
            weight /= heaviest;
        }
        blame_ /= heaviest;
    }
}

}  // namespace kernel
