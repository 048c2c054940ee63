#include "sim/advice/record/replay.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <deque>
#include <string>

#include "models/isa/fault.h"
#include "models/program/fiber.h"
#include "sim/advice/record/l2_state.h"
#include "sim/base/process.h"
#include "sim/runtime/board.h"

namespace ascsim {
namespace {

/// Gives each link that has both its halves the lowest id that is free between its two pipes, as TPipe does.
class LinkIds {
public:
    explicit LinkIds(const BlockRecord& block) : halves_(block.links), ids_(block.links) {
        for (const Entry& entry : block.entries) {
            if (entry.is_flag()) ++halves_[entry.link];
        }
    }

    std::optional<Flag> flag_for(const Entry& entry) {
        if (halves_[entry.link] != 2) return std::nullopt;
        unsigned& taken = taken_[index_of(entry.flag.from)][index_of(entry.flag.to)];
        std::optional<std::uint8_t>& id = ids_[entry.link];
        if (!id) id = static_cast<std::uint8_t>(std::min<int>(std::countr_one(taken), Flag::kInternalId));
        taken ^= 1U << *id;
        return Flag{entry.flag.from, entry.flag.to, *id};
    }

private:
    std::vector<std::uint8_t> halves_;
    std::vector<std::optional<std::uint8_t>> ids_;
    std::array<std::array<unsigned, kPipeCount>, kPipeCount> taken_{};
};

/// A record for each shape, which all the players share.
class Shapes {
public:
    Shapes(const Record& record, InstructionPool& pool) {
        for (const Instruction& shape : record.shapes) shapes_.push_back(&pool.add(shape));
    }

    /// A shape's footprint in GM counts from zero.
    PlacedInstruction for_entry(const Entry& entry) const {
        return {&shapes_[entry.shape]->share(), Bytes(entry.gm.value)};
    }

private:
    std::vector<PreparedInstruction*> shapes_;
};

/// Stands in for a kernel on one core.
class Player final : public Thread {
public:
    Player(const Record& record, const Shapes& shapes, CoreId core, ScalarPort& scalar)
        : record_(record), shapes_(shapes), scalar_(scalar), fiber_([this, core] {
              for (const BlockRecord& block : record_.blocks) {
                  if (block.core == core) play(block);
              }
              finished_ = true;
          }) {}

    void resume() override { fiber_.resume(); }
    void suspend() override { fiber_.suspend(); }
    bool finished() const { return finished_; }
    Cycles time() const { return scalar_.time(); }

private:
    void play(const BlockRecord& block) {
        LinkIds ids(block);
        scalar_.begin_block(0);
        std::map<SiteId, Cycles> fetches = block.fetches;
        for (const Entry& entry : block.entries) {
            if (const auto fetch = fetches.extract(entry.site)) scalar_.spend(fetch.mapped());
            scalar_.spend(entry.lead + entry.elements.time);
            if (entry.is_instruction()) {
                scalar_.issue_instruction(shapes_.for_entry(entry));
            } else if (const std::optional<Flag> flag = entry.is_flag() ? ids.flag_for(entry) : Flag{}) {
                scalar_.issue({entry.kind, entry.cause, entry.pipe, *flag, entry.cross_core});
            }
        }
        scalar_.end_block();
    }

    const Record& record_;
    const Shapes& shapes_;
    ScalarPort& scalar_;
    Fiber fiber_;
    bool finished_ = false;
};

/// The cycles as text, or no text.
std::string replay_here(Board& board, const Record& record) {
    Machine& machine = board.machine();
    machine.values = false;
    machine.listeners.clear();
    set_up_l2(board.l2(), record, machine.spec.memory.granule);

    // Long enough for the channels to forget the launch's load.
    constexpr std::int64_t kIdleWindows = 1000;
    const Cycles start = machine.now + (machine.spec.memory.load_window + Cycles(1)) * kIdleWindows;
    const Shapes shapes(record, board.instructions());
    std::deque<Player> players;
    for (const CoreId core : record.cores)
        board.scalar(core).start(players.emplace_back(record, shapes, core, board.scalar(core)), start);
    try {
        board.run(record.cores);
    } catch (const Fault&) {
        return {};
    }
    if (!std::ranges::all_of(players, &Player::finished)) return {};
    return std::to_string((std::ranges::max_element(players, {}, &Player::time)->time() - start).value);
}

}  // namespace

std::optional<Cycles> replay(Board& board, const Record& record) {
    std::fflush(stdout);
    const ProcessResult result = run_forked([&] { return replay_here(board, record); });
    if (!result.ok() || result.output.empty()) return std::nullopt;
    return Cycles(std::stoll(result.output));
}

}  // namespace ascsim
