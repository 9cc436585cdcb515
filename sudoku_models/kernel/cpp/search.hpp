// Depth-first search that can be paused, so that Python can look at the clock and at Ctrl-C.
#pragma once

#include <vector>

#include "brancher.hpp"

namespace kernel {

class Search {
public:
    // It ends at `limit` solutions, and writes down the first `listed`.
    Search(const Problem& problem, std::vector<Domain> domains, Brancher brancher,
           std::uint64_t limit, std::uint64_t listed);

    // Goes on for about this much work, or to the end.
    void advance(Work work);
    // The solutions written down since the last call, each a value for every variable.
    Rows take_solutions();

    [[nodiscard]] bool exhausted() const { return exhausted_; }
    [[nodiscard]] std::uint64_t count() const { return count_; }
    // Zero where plain propagation settled the matter.
    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
    [[nodiscard]] Work work() const { return store_.work(); }

private:
    struct Decision {
        Guess guess;
        std::size_t mark;
    };

    void branch();
    void record_solution();
    void recover();
    void backtrack();

    const Problem& problem_;
    Store store_;
    Brancher brancher_;
    std::vector<Decision> decisions_;
    std::uint64_t limit_;
    std::uint64_t listed_;
    std::uint64_t count_ = 0;
    std::uint64_t nodes_ = 0;
    std::uint64_t dead_ends_ = 0;
    bool exhausted_ = false;
    Rows solutions_;
    Variable last_guessed_ = 0;
    std::uint64_t restart_at_ = 100;  // nodes
};

}  // namespace kernel
