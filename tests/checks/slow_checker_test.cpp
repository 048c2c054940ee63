// The slow checker, and a few programs whose races are known by hand. It shares no logic with sim/checks.
#include <map>

#include "tests/checks/program.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

/// Op i begins at node 3i, ends at node 3i + 1, and is issued at node 3i + 2.
class Graph {
public:
    explicit Graph(const Program& program) {
        for (std::size_t core = 0; core < program.cores.size(); ++core) {
            for (const Op& op : program.cores[core]) ops_.emplace_back(core, &op);
        }
        edges_.resize(ops_.size() * 3);
        for (std::size_t i = 0; i < ops_.size(); ++i) {
            edges_[issue(i)].push_back(begin(i));
            edges_[begin(i)].push_back(end(i));
            for (std::size_t before = 0; before < i; ++before) {
                if (core(before) == core(i)) link_in_program_order(before, i);
            }
        }
        link_flags();
    }

    std::size_t size() const { return ops_.size(); }
    std::size_t core(std::size_t i) const { return ops_[i].first; }
    const Op& op(std::size_t i) const { return *ops_[i].second; }

    /// For each op, whether it begins only after op i has ended.
    std::vector<bool> after(std::size_t i) const {
        std::vector<bool> seen(edges_.size());
        for (std::vector<std::size_t> open{end(i)}; !open.empty();) {
            const std::size_t node = open.back();
            open.pop_back();
            for (const std::size_t next : edges_[node]) {
                if (!seen[next]) open.push_back(next);
                seen[next] = true;
            }
        }
        std::vector<bool> result(size());
        for (std::size_t j = 0; j < size(); ++j) result[j] = seen[begin(j)];
        return result;
    }

private:
    static std::size_t begin(std::size_t i) { return 3 * i; }
    static std::size_t end(std::size_t i) { return 3 * i + 1; }
    static std::size_t issue(std::size_t i) { return 3 * i + 2; }

    void link_in_program_order(std::size_t a, std::size_t b) {
        const Op& first = op(a);
        const Op& second = op(b);
        edges_[issue(a)].push_back(issue(b));
        const bool holds = first.kind == CommandKind::WaitFlag || first.kind == CommandKind::Barrier ||
                           first.kind == CommandKind::CrossCoreWait;
        const bool loads = first.kind == CommandKind::Instruction && !first.accesses.front().writes();
        if (first.pipe == Pipe::Scalar && (holds || loads)) edges_[end(a)].push_back(issue(b));
        if (second.pipe == Pipe::Scalar && second.kind == CommandKind::Barrier) edges_[end(a)].push_back(end(b));
        if (first.pipe != second.pipe) return;

        edges_[holds ? end(a) : begin(a)].push_back(begin(b));
        const bool drains = second.kind == CommandKind::SetFlag || second.kind == CommandKind::Barrier ||
                            second.kind == CommandKind::CrossCoreSet;
        if (drains && first.kind == CommandKind::Instruction) edges_[end(a)].push_back(end(b));
    }

    /// The n-th wait takes the n-th set: of its own core for a flag, and of every core for a cross-core flag.
    void link_flags() {
        std::map<std::tuple<std::size_t, CommandKind, std::size_t>, int> counts;
        std::vector<int> turn(size());
        const auto id = [&](std::size_t i) {
            return op(i).kind >= CommandKind::CrossCoreSet ? op(i).cross_core.id
                                                           : op(i).flag.pair() * CrossCoreFlag::kIds + op(i).flag.id;
        };
        for (std::size_t i = 0; i < size(); ++i) turn[i] = counts[{core(i), op(i).kind, id(i)}]++;
        for (std::size_t set = 0; set < size(); ++set) {
            for (std::size_t wait = 0; wait < size(); ++wait) {
                const bool local = op(set).kind == CommandKind::SetFlag && op(wait).kind == CommandKind::WaitFlag &&
                                   core(set) == core(wait);
                const bool cross =
                    op(set).kind == CommandKind::CrossCoreSet && op(wait).kind == CommandKind::CrossCoreWait;
                if ((local || cross) && id(set) == id(wait) && turn[set] == turn[wait])
                    edges_[end(set)].push_back(end(wait));
            }
        }
    }

    std::vector<std::pair<std::size_t, const Op*>> ops_;
    std::vector<std::vector<std::size_t>> edges_;
};

bool collide(const Access& a, const Access& b, bool same_core) {
    if (a.space != b.space || (a.space != Space::Gm && !same_core)) return false;
    if (a.mode == b.mode && a.mode != AccessMode::Write) return false;
    bool shared = false;
    a.for_each_run([&](Range x) { b.for_each_run([&](Range y) { shared = shared || x.overlaps(y); }); });
    return shared;
}

bool collide(const Op& first, const Op& second, bool same_core, bool auto_sync) {
    const bool in_order = first.pipe == Pipe::Scalar || (first.pipe == Pipe::Vector && auto_sync);
    if (same_core && first.pipe == second.pipe && in_order) return false;
    for (const Access& a : first.accesses) {
        for (const Access& b : second.accesses) {
            if (collide(a, b, same_core)) return true;
        }
    }
    return false;
}

}  // namespace

RacingPairs races_by_graph(const Program& program) {
    const Graph graph(program);
    std::vector<std::vector<bool>> after(graph.size());
    for (std::size_t i = 0; i < graph.size(); ++i) {
        if (!graph.op(i).accesses.empty()) after[i] = graph.after(i);
    }
    RacingPairs pairs;
    for (std::size_t j = 0; j < graph.size(); ++j) {
        for (std::size_t i = 0; i < j; ++i) {
            if (after[i].empty() || after[j].empty() || after[i][j] || after[j][i]) continue;
            if (collide(graph.op(i), graph.op(j), graph.core(i) == graph.core(j), program.auto_sync))
                pairs.insert(std::minmax(graph.op(i).number, graph.op(j).number));
        }
    }
    return pairs;
}

TEST_CASE("the slow checker knows a flag from a barrier", "[checks]") {
    const auto touch = [](Pipe pipe, AccessMode mode, int number) {
        return Op{
            .pipe = pipe, .accesses = {{.space = Space::Ub, .mode = mode, .length = Bytes(32)}}, .number = number};
    };
    const Op write = touch(Pipe::Vector, AccessMode::Write, 1);
    const Op read = touch(Pipe::Mte3, AccessMode::Read, 2);
    const Flag flag{Pipe::Vector, Pipe::Mte3, 0};
    const Op set{CommandKind::SetFlag, Pipe::Vector, flag};
    const Op wait{CommandKind::WaitFlag, Pipe::Mte3, flag};
    const auto races = [](std::vector<Op> ops) { return races_by_graph({.cores = {std::move(ops)}}); };
    const RacingPairs both{{1, 2}};

    CHECK(races({write, read}) == both);
    CHECK(races({write, {CommandKind::Barrier, Pipe::Vector}, read}) == both);
    CHECK(races({set, write, wait, read}) == both);
    CHECK(races({write, set, wait, read}).empty());
    CHECK(races({write, {CommandKind::Barrier, Pipe::Scalar}, read}).empty());
}

}  // namespace ascsim::test
