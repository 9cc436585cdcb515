#include "linear.hpp"

#include <algorithm>
#include <cmath>

#include "digit_sets.hpp"
#include "shares.hpp"

namespace kernel {
namespace {

// Sums, and differences between them, then stay within 64 bits.
constexpr double largest_sum = 0x1p60;

// What one variable adds to the sum.
struct Addend {
    std::vector<Value> worths;  // for each rank
    std::vector<Domain> alike;  // for each rank, the ranks of the same worth
};

using Part = std::vector<std::size_t>;  // places in the scope

std::vector<Addend> addends_of(const Network& network, const Linear& linear) {
    std::vector<Addend> addends;
    for (const Variable variable : linear.scope) {
        const std::size_t values = network.alphabet(variable).size();
        addends.push_back({std::vector<Value>(values), std::vector<Domain>(values)});
    }
    double reach = 0;
    for (const Term& term : linear.terms) {
        const Alphabet& alphabet = network.alphabet(linear.scope.at(term.place));
        for (std::size_t rank = 0; rank < alphabet.size(); ++rank) {
            const Value amount = term.value ? Value{alphabet[rank] == *term.value} : alphabet[rank];
            reach += std::abs(static_cast<double>(term.weight) * static_cast<double>(amount));
            if (reach > largest_sum) {
                throw TooWide("a sum may not fit in 64 bits");
            }
            addends[term.place].worths[rank] += term.weight * amount;
        }
    }
    for (Addend& addend : addends) {
        for (std::size_t rank = 0; rank < addend.worths.size(); ++rank) {
            for (std::size_t other = 0; other < addend.worths.size(); ++other) {
                addend.alike[rank] |= addend.worths[rank] == addend.worths[other] ? only(other) : 0;
            }
        }
    }
    return addends;
}

// Each cell joins the first part that it fits. Any other variable is a part by itself.
std::vector<Part> parts_of(const Network& network, const Linear& linear, const Peers& peers,
                           const std::vector<Addend>& addends) {
    std::vector<bool> alone(linear.scope.size());
    for (const Term& term : linear.terms) {
        if (term.value || linear.scope[term.place] >= network.cells) {
            alone[term.place] = true;
        }
    }
    std::vector<Part> parts;
    for (std::size_t place = 0; place < linear.scope.size(); ++place) {
        const std::vector<Variable>& seen = peers[linear.scope[place]];
        const auto is_mate = [&](std::size_t other) {
            return !alone[place] && !alone[other] &&
                   addends[other].worths == addends[place].worths &&
                   std::binary_search(seen.begin(), seen.end(), linear.scope[other]);
        };
        const auto fits = [&](const Part& part) {
            return std::all_of(part.begin(), part.end(), is_mate);
        };
        const auto home = std::find_if(parts.begin(), parts.end(), fits);
        if (home == parts.end()) {
            parts.push_back({place});
        } else {
            home->push_back(place);
        }
    }
    return parts;
}

// The open variables of a sum, laid out as shares. One of these serves every sum in turn.
struct Workings {
    struct Owner {
        std::size_t begin;  // its places in `open`
        std::size_t end;
        std::size_t sets;  // with several places, which of `digit_sets` is theirs
    };

    Shares shares;
    std::vector<Owner> owners;  // one for each share
    std::vector<std::size_t> open;
    std::vector<DigitSets> digit_sets;
    std::size_t sets_in_use = 0;
    std::vector<Domain> part_domains;
    Value fixed_total = 0;
};

class LinearFilter final : public Filter {
public:
    LinearFilter(const Network& network, const Linear& linear, const Peers& peers)
        : addends_(addends_of(network, linear)),
          parts_(parts_of(network, linear, peers, addends_)),
          low_(linear.low),
          high_(linear.high) {}

    bool narrow(std::vector<Domain>& domains, Work& work) const override {
        thread_local Workings reused;
        Workings& sum = reused;
        sum.shares.clear();
        sum.owners.clear();
        sum.open.clear();
        sum.sets_in_use = 0;
        sum.fixed_total = 0;
        work += 20 + (5 * domains.size());
        for (const Part& part : parts_) {
            if (!add_part(sum, part, domains, work)) {
                return false;
            }
        }
        const bool can_hold = sum.shares.sift(low_ - sum.fixed_total, high_ - sum.fixed_total);
        work += sum.shares.work();
        return can_hold && remove_unusable(sum, domains, work);
    }

private:
    bool add_part(Workings& sum, const Part& part, const std::vector<Domain>& domains,
                  Work& work) const {
        const std::size_t begin = sum.open.size();
        Domain digits = 0;
        sum.part_domains.clear();
        for (const std::size_t place : part) {
            if (is_fixed(domains[place])) {
                sum.fixed_total += addends_[place].worths[lowest(domains[place])];
            } else {
                sum.open.push_back(place);
                sum.part_domains.push_back(domains[place]);
                digits |= domains[place];
            }
        }
        const std::size_t end = sum.open.size();
        if (end - begin < 2 || size_of(digits) > DigitSets::most_digits) {
            for (std::size_t number = begin; number < end; ++number) {
                add_variable(sum, number, domains[sum.open[number]]);
            }
            return true;
        }
        if (size_of(digits) < end - begin) {
            return false;
        }
        sum.digit_sets.resize(std::max(sum.digit_sets.size(), sum.sets_in_use + 1));
        DigitSets& sets = sum.digit_sets[sum.sets_in_use];
        sum.owners.push_back({begin, end, sum.sets_in_use++});
        sets.find(sum.part_domains, digits);
        sets.each(addends_[part.front()].worths,
                  [&](DigitSets::Set set, Value total) { sum.shares.add_choice(total, set); });
        work += sets.work();
        return sum.shares.close_share();
    }

    void add_variable(Workings& sum, std::size_t number, Domain domain) const {
        const Addend& addend = addends_[sum.open[number]];
        while (domain != 0) {
            const std::size_t rank = lowest(domain);
            sum.shares.add_choice(addend.worths[rank], addend.alike[rank]);
            domain &= ~addend.alike[rank];
        }
        sum.shares.close_share();
        sum.owners.push_back({number, number + 1, 0});
    }

    static bool remove_unusable(Workings& sum, std::vector<Domain>& domains, Work& work) {
        for (std::size_t share = 0; share < sum.owners.size(); ++share) {
            const Workings::Owner& owner = sum.owners[share];
            if (owner.end - owner.begin == 1) {
                Domain& domain = domains[sum.open[owner.begin]];
                sum.shares.each_unusable(share, [&](Domain values) { domain &= ~values; });
                continue;
            }
            DigitSets& sets = sum.digit_sets[owner.sets];
            sum.shares.each_unusable(share, [&](DigitSets::Set set) { sets.drop(set); });
            const std::vector<Domain>& supports = sets.supports();
            for (std::size_t number = owner.begin; number < owner.end; ++number) {
                domains[sum.open[number]] = supports[number - owner.begin];
            }
            work += sets.work();
        }
        return std::find(domains.begin(), domains.end(), 0) == domains.end();
    }

    std::vector<Addend> addends_;
    std::vector<Part> parts_;
    Value low_;
    Value high_;
};

}  // namespace

std::unique_ptr<Filter> linear_filter(const Network& network, const Linear& linear,
                                      const Peers& peers) {
    return std::make_unique<LinearFilter>(network, linear, peers);
}

}  // namespace kernel
