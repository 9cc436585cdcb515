#include "linear.hpp"

#include <algorithm>
#include <cmath>

#include "digit_sets.hpp"
#include "parts.hpp"
#include "shares.hpp"

namespace kernel {
namespace {

// Sums, and differences between them, then stay within 64 bits.
constexpr double largest_sum = 0x1p60;

// What one variable adds to the sum.
struct Addend {
    Value weight = 0;
    std::vector<Value> worths;  // for each rank
    std::vector<Domain> alike;  // for each rank, the ranks of the same worth
};

std::vector<Addend> addends_of(const Network& network, const Linear& linear) {
    std::vector<Addend> addends;
    for (const Variable variable : linear.scope) {
        const std::size_t values = network.alphabet(variable).size();
        addends.push_back({0, std::vector<Value>(values), std::vector<Domain>(values)});
    }
    double reach = 0;
    const auto product = [&reach](Value weight, Value amount) {
        reach += std::abs(static_cast<double>(weight) * static_cast<double>(amount));
        if (reach > largest_sum) {
            throw TooWide("a sum may not fit in 64 bits");
        }
        return weight * amount;
    };
    for (const Term& term : linear.terms) {
        const Alphabet& alphabet = network.alphabet(linear.scope.at(term.place));
        addends[term.place].weight += product(term.weight, term.value ? 0 : 1);
        for (std::size_t rank = 0; rank < alphabet.size(); ++rank) {
            const Value amount =
                term.value ? static_cast<Value>(alphabet[rank] == *term.value) : alphabet[rank];
            addends[term.place].worths[rank] += product(term.weight, amount);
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
    LinearFilter(const Network& network, const Linear& linear, std::vector<Part> parts)
        : addends_(addends_of(network, linear)),
          parts_(std::move(parts)),
          digits_(network.alphabet(0)),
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

    // It is, where it never has to fall back on bounds or on single cells.
    [[nodiscard]] bool is_idempotent() const override {
        Value span = 0;
        for (const Addend& addend : addends_) {
            if (!addend.worths.empty()) {
                const auto [least, most] =
                    std::minmax_element(addend.worths.begin(), addend.worths.end());
                span += *most - *least;
            }
        }
        const auto has_few_digits = [&](const Part& part) {
            return part.size() == 1 ||
                   addends_[part.front()].worths.size() <= DigitSets::most_digits;
        };
        return span <= static_cast<Value>(Shares::widest_span) &&
               std::all_of(parts_.begin(), parts_.end(), has_few_digits);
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
        const Value weight = addends_[part.front()].weight;
        for (const Value total : sets.totals(digits_)) {
            sum.shares.add_choice(weight * total, static_cast<Domain>(total));
        }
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
            sum.shares.each_unusable(share,
                                     [&](Domain total) { sets.drop(static_cast<Value>(total)); });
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
    Alphabet digits_;
    Value low_;
    Value high_;
};

}  // namespace

std::unique_ptr<Filter> linear_filter(const Network& network, const Linear& linear,
                                      const Peers& peers) {
    return std::make_unique<LinearFilter>(network, linear, parts_in_order(network, linear, peers));
}

std::unique_ptr<Filter> regrouped_linear_filter(const Network& network, const Linear& linear,
                                                const Peers& peers) {
    std::vector<Part> parts = largest_parts(network, linear, peers);
    if (pairs_within(parts) <= pairs_within(parts_in_order(network, linear, peers))) {
        return nullptr;
    }
    return std::make_unique<LinearFilter>(network, linear, std::move(parts));
}

}  // namespace kernel
