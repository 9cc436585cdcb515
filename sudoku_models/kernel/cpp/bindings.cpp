// The Python module. kernel/compiled.py is its only caller, and _native.pyi lists what it has.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <functional>

#include "digit_sets.hpp"
#include "gil.hpp"
#include "search.hpp"

namespace nb = nanobind;

namespace kernel {
namespace {

using Scope = std::vector<Variable>;
using When = std::vector<std::pair<Variable, Value>>;
using Within = std::vector<std::pair<Variable, nb::iterable>>;
using Terms = std::vector<std::tuple<Value, std::size_t, std::optional<Value>>>;
using Transitions = std::vector<std::pair<std::pair<Value, Value>, Value>>;

constexpr Value widest_bound = Value{1} << 61;

void start_network(Network* self, std::vector<Alphabet> alphabets, std::vector<std::size_t> numbers,
                   std::size_t cells, std::size_t distinguishing) {
    for (const Alphabet& alphabet : alphabets) {
        if (alphabet.size() > most_values) {
            throw TooWide("a variable has more than 64 values");
        }
        if (std::adjacent_find(alphabet.begin(), alphabet.end(), std::greater_equal<>()) !=
            alphabet.end()) {
            throw std::invalid_argument("a variable's values must be in rising order");
        }
    }
    const auto is_digit = [](Value value) {
        return value >= 0 && value <= DigitSets::largest_digit;
    };
    const auto is_first = [](std::size_t number) { return number == 0; };
    if (cells == 0 || cells > numbers.size() ||
        !std::all_of(alphabets.at(0).begin(), alphabets.at(0).end(), is_digit) ||
        !std::all_of(numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(cells),
                     is_first)) {
        throw std::invalid_argument("the cells must come first, and have the first alphabet");
    }
    Network& network = *new (self) Network;
    network.alphabets = std::move(alphabets);
    network.alphabet_numbers = std::move(numbers);
    network.cells = cells;
    network.distinguishing = distinguishing;
}

template <typename Primitive>
Primitive& add(std::vector<Primitive>& primitives, const Scope& scope, const When& when) {
    Primitive& added = primitives.emplace_back();
    added.scope = scope;
    for (const auto& [variable, value] : when) {
        added.when.push_back({variable, value});
    }
    return added;
}

void add_all_different(Network& network, const Scope& scope, const When& when) {
    add(network.groups, scope, when);
}

void add_linear(Network& network, const Scope& scope, const When& when, const Terms& terms,
                std::optional<Value> low, std::optional<Value> high) {
    Linear& sum = add(network.sums, scope, when);
    for (const auto& [weight, place, value] : terms) {
        sum.terms.push_back({weight, place, value});
    }
    sum.low = std::clamp(low.value_or(-widest_bound), -widest_bound, widest_bound);
    sum.high = std::clamp(high.value_or(widest_bound), -widest_bound, widest_bound);
}

void add_table(Network& network, const Scope& scope, const When& when, std::size_t rows) {
    add(network.tables, scope, when).rows = rows;
}

void add_automaton(Network& network, const Scope& scope, const When& when, std::size_t machine) {
    add(network.automata, scope, when).machine = machine;
}

std::size_t share_rows(Network& network, Rows rows) {
    network.row_lists.push_back(std::move(rows));
    return network.row_lists.size() - 1;
}

std::size_t share_machine(Network& network, const Transitions& transitions,
                          std::vector<Value> accepting) {
    Machine& machine = network.machines.emplace_back();
    for (const auto& [read, to] : transitions) {
        machine.transitions.push_back({read.first, read.second, to});
    }
    machine.accepting = std::move(accepting);
    return network.machines.size() - 1;
}

std::vector<Domain> domains_within(const Problem& problem, const Within& within) {
    std::vector<Domain> domains = problem.full_domains();
    for (const auto& [variable, values] : within) {
        const Alphabet& alphabet = problem.alphabet(variable);
        Domain allowed = 0;
        for (const nb::handle value : values) {
            allowed |= domain_of(alphabet, nb::cast<Value>(value));
        }
        domains[variable] &= allowed;
    }
    return domains;
}

void start_store(Store* self, const Problem& problem, const Within& within) {
    new (self) Store(problem, domains_within(problem, within));
}

void start_search(Search* self, const Problem& problem, const Within& within, const Within& prefer,
                  std::optional<std::uint32_t> seed, std::uint64_t limit, std::uint64_t listed) {
    Brancher brancher(problem, domains_within(problem, prefer), seed);
    new (self) Search(problem, domains_within(problem, within), std::move(brancher), limit, listed);
}

}  // namespace
}  // namespace kernel

NB_MODULE(_native, module) {  // NOLINT
    using namespace kernel;
    using nb::arg;
    const nb::call_guard<WithoutGil> without_gil;
    const nb::keep_alive<1, 2> keeps_problem;
    nb::set_leak_warnings(false);  // caches keep compiled networks until the interpreter ends
    const nb::exception<TooWide> too_wide(module, "TooWide", PyExc_OverflowError);

    nb::class_<Network>(module, "Network")
        .def("__init__", &start_network)
        .def("add_all_different", &add_all_different)
        .def("add_linear", &add_linear, arg(), arg(), arg(), arg().none(), arg().none())
        .def("add_table", &add_table)
        .def("add_automaton", &add_automaton)
        .def("share_rows", &share_rows)
        .def("share_machine", &share_machine);

    nb::class_<Problem>(module, "Problem").def(nb::init<const Network&>());

    nb::enum_<Outcome>(module, "Outcome")
        .value("STABLE", Outcome::stable)
        .value("FAILED", Outcome::failed)
        .value("PAUSED", Outcome::paused);

    nb::class_<Store>(module, "Store")
        .def("__init__", &start_store, keeps_problem)
        .def(
            "advance", [](Store& store, Work work) { return store.propagate(store.work() + work); },
            without_gil)
        .def("refutes", &Store::refutes, without_gil)
        .def("values", &Store::values);

    nb::class_<Search>(module, "Search")
        .def("__init__", &start_search, keeps_problem, arg(), arg(), arg(), arg().none(), arg(),
             arg())
        .def("advance", &Search::advance, without_gil)
        .def("take_solutions", &Search::take_solutions)
        .def_prop_ro("exhausted", &Search::exhausted)
        .def_prop_ro("count", &Search::count)
        .def_prop_ro("nodes", &Search::nodes)
        .def_prop_ro("work", &Search::work);
}
