#include "automaton.hpp"

#include <algorithm>
#include <unordered_map>

namespace kernel {

using State = std::uint32_t;

struct Arc {
    Domain values;
    State from;
    State to;
};

// A machine with its states numbered from 0, the start, and one arc for each pair of states.
struct StateGraph {
    StateGraph(const Machine& machine, const Alphabet& alphabet) {
        std::unordered_map<Value, State> numbers{{0, 0}};
        const auto number = [&](Value state) {
            return numbers.try_emplace(state, static_cast<State>(numbers.size())).first->second;
        };
        for (const Transition& each : machine.transitions) {
            const Arc arc{domain_of(alphabet, each.value), number(each.from), number(each.to)};
            exits.resize(numbers.size());
            std::vector<Arc>& arcs = exits[arc.from];
            const auto is_parallel = [&](const Arc& other) { return other.to == arc.to; };
            const auto parallel = std::find_if(arcs.begin(), arcs.end(), is_parallel);
            if (parallel == arcs.end()) {
                arcs.push_back(arc);
            } else {
                parallel->values |= arc.values;
            }
        }
        for (const Value state : machine.accepting) {
            accepting.push_back(number(state));
        }
        exits.resize(numbers.size());
    }

    std::vector<std::vector<Arc>> exits;
    std::vector<State> accepting;
};

namespace {

// A set of states that is emptied in one step, by changing the mark of membership.
class StateSet {
public:
    void clear(std::size_t states) {
        marks_.resize(std::max(marks_.size(), states));
        ++mark_;
    }
    void add(State state) { marks_[state] = mark_; }
    [[nodiscard]] bool has(State state) const { return marks_[state] == mark_; }

private:
    std::vector<std::uint64_t> marks_;
    std::uint64_t mark_ = 0;
};

// The arcs that can be taken from the start, one layer of them for each variable.
struct Unrolled {
    std::vector<const Arc*> arcs;
    std::vector<std::size_t> layer_starts;
    std::vector<State> frontier;
    StateSet later;
    StateSet earlier;
};

class AutomatonFilter final : public Filter {
public:
    explicit AutomatonFilter(std::shared_ptr<const StateGraph> graph) : graph_(std::move(graph)) {}

    bool narrow(std::vector<Domain>& domains, Work& work) const override {
        thread_local Unrolled reused;
        Unrolled& paths = reused;
        walk_forward(paths, domains);
        work += (20 * domains.size()) + (10 * paths.arcs.size());
        return walk_back(paths, domains);
    }

    [[nodiscard]] bool is_idempotent() const override { return true; }

private:
    void walk_forward(Unrolled& paths, const std::vector<Domain>& domains) const {
        paths.arcs.clear();
        paths.layer_starts.clear();
        paths.frontier.assign(1, 0);
        std::size_t next_state = 0;
        for (const Domain domain : domains) {
            paths.layer_starts.push_back(paths.arcs.size());
            paths.later.clear(graph_->exits.size());
            const std::size_t layer_end = paths.frontier.size();
            for (; next_state < layer_end; ++next_state) {
                for (const Arc& arc : graph_->exits[paths.frontier[next_state]]) {
                    if ((arc.values & domain) == 0) {
                        continue;
                    }
                    paths.arcs.push_back(&arc);
                    if (!paths.later.has(arc.to)) {
                        paths.later.add(arc.to);
                        paths.frontier.push_back(arc.to);
                    }
                }
            }
        }
    }

    bool walk_back(Unrolled& paths, std::vector<Domain>& domains) const {
        paths.later.clear(graph_->exits.size());
        for (const State state : graph_->accepting) {
            paths.later.add(state);
        }
        std::size_t left = paths.arcs.size();
        for (std::size_t place = domains.size(); place-- > 0;) {
            paths.earlier.clear(graph_->exits.size());
            Domain on_a_path = 0;
            while (left > paths.layer_starts[place]) {
                const Arc& arc = *paths.arcs[--left];
                if (paths.later.has(arc.to)) {
                    on_a_path |= arc.values;
                    paths.earlier.add(arc.from);
                }
            }
            domains[place] &= on_a_path;
            std::swap(paths.later, paths.earlier);
        }
        return paths.later.has(0);
    }

    std::shared_ptr<const StateGraph> graph_;
};

}  // namespace

std::unique_ptr<Filter> AutomatonFilters::make(const Network& network, const Automaton& automaton) {
    const Alphabet alphabet = common_alphabet(network, automaton.scope);
    auto& graph = graphs_[{automaton.machine, alphabet}];
    if (!graph) {
        graph = std::make_shared<StateGraph>(network.machines.at(automaton.machine), alphabet);
    }
    return translated(network, automaton.scope, std::make_unique<AutomatonFilter>(graph));
}

}  // namespace kernel
