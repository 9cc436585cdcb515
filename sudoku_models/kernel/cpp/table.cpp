#include "table.hpp"

namespace kernel {
namespace {

// A table on two variables, as the partners that each value of the first allows.
class PairFilter final : public Filter {
public:
    PairFilter(const Alphabet& first, const Alphabet& second, const Rows& rows)
        : partners_(first.size()) {
        for (const auto& row : rows) {
            if (const Domain value = domain_of(first, row.at(0))) {
                partners_[lowest(value)] |= domain_of(second, row.at(1));
            }
        }
    }

    bool narrow(std::vector<Domain>& domains, Work& work) const override {
        work += 15;
        Domain first = 0;
        Domain second = 0;
        for (const auto rank : Ranks{domains[0]}) {
            const Domain partners = partners_[rank] & domains[1];
            first |= partners != 0 ? only(rank) : 0;
            second |= partners;
        }
        domains[0] = first;
        domains[1] = second;
        return first != 0;
    }

    [[nodiscard]] bool is_idempotent() const override { return true; }

private:
    std::vector<Domain> partners_;
};

// Any other table, in blocks of 64 rows, so that one word says which rows of a block have a value.
class RowFilter final : public Filter {
public:
    RowFilter(const Network& network, const std::vector<Variable>& scope, const Rows& rows) {
        std::size_t block_size = 0;
        for (const Variable variable : scope) {
            starts_.push_back(block_size);
            block_size += network.alphabet(variable).size();
        }
        for (std::size_t number = 0; number < rows.size(); ++number) {
            if (number % most_values == 0) {
                blocks_.emplace_back(block_size);
            }
            for (std::size_t place = 0; place < scope.size(); ++place) {
                const Alphabet& alphabet = network.alphabet(scope[place]);
                if (const Domain value = domain_of(alphabet, rows[number].at(place))) {
                    blocks_.back()[starts_[place] + lowest(value)] |= only(number % most_values);
                }
            }
        }
    }

    bool narrow(std::vector<Domain>& domains, Work& work) const override {
        work += 12 * blocks_.size() * domains.size();
        thread_local std::vector<Domain> reused;
        std::vector<Domain>& unseen = reused;
        unseen = domains;
        bool any_row = false;
        for (const Block& block : blocks_) {
            const Domain possible = possible_rows(block, domains);
            if (possible == 0) {
                continue;
            }
            any_row = true;
            for (std::size_t place = 0; place < domains.size(); ++place) {
                for (const auto rank : Ranks{unseen[place]}) {
                    if ((block[starts_[place] + rank] & possible) != 0) {
                        unseen[place] &= ~only(rank);
                    }
                }
            }
        }
        for (std::size_t place = 0; place < domains.size(); ++place) {
            domains[place] &= ~unseen[place];
        }
        return any_row;
    }

    [[nodiscard]] bool is_idempotent() const override { return true; }

private:
    using Block = std::vector<Domain>;  // for each value of each variable, the rows that have it

    [[nodiscard]] Domain possible_rows(const Block& block,
                                       const std::vector<Domain>& domains) const {
        Domain possible = any_value;
        for (std::size_t place = 0; place < domains.size() && possible != 0; ++place) {
            Domain fitting = 0;
            for (const auto rank : Ranks{domains[place]}) {
                fitting |= block[starts_[place] + rank];
            }
            possible &= fitting;
        }
        return possible;
    }

    std::vector<std::size_t> starts_;  // where each variable's values begin in a block
    std::vector<Block> blocks_;
};

}  // namespace

std::unique_ptr<Filter> table_filter(const Network& network, const Table& table) {
    const Rows& rows = network.row_lists.at(table.rows);
    const std::vector<Variable>& scope = table.scope;
    if (scope.size() == 2) {
        return std::make_unique<PairFilter>(network.alphabet(scope[0]), network.alphabet(scope[1]),
                                            rows);
    }
    return std::make_unique<RowFilter>(network, scope, rows);
}

}  // namespace kernel
