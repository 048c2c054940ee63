// Happens-before within one block of a record, so that a rule can tell which orders its change would lose.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "sim/advice/record/record.h"

namespace ascsim {

/// Follows a block in program order. Positions count its entries from 1.
class PipeOrder {
public:
    /// Is told the pipe and position of an earlier instruction.
    using Visitor = std::function<void(Pipe, std::size_t)>;

    PipeOrder(const Record& record, const BlockRecord& block, bool auto_sync);

    /// Takes in the flag or barrier at a position, or the start of the instruction there.
    void pass(std::size_t position);
    /// Visits the instructions that the one at a position could race with.
    void for_each_rival(std::size_t position, const Visitor& visit) const;
    /// The same for the scalar accesses before a position, and for a signal there that lets another core use GM.
    void for_each_rival_of_others(std::size_t position, const Visitor& visit) const;
    /// Adds an instruction to those that later ones can race with.
    void remember(std::size_t position);

    bool knows(Pipe pipe, Pipe other, std::size_t position) const {
        return known_[index_of(pipe)][index_of(other)] >= position;
    }
    /// As if `to` waited now for a flag that is set just after the instruction at `source`.
    void connect(std::size_t source, Pipe to);

private:
    /// For each pipe, the position up to which its instructions are complete.
    using Knowledge = std::array<std::size_t, kPipeCount>;

    struct Use {
        Access access;
        std::size_t position = 0;
    };
    /// One pipe's reads or writes of one memory.
    struct History {
        std::vector<Use> uses;
        Range hull;
    };

    const Entry& at(std::size_t position) const { return block_.entries[position - 1]; }
    void search(const Access& access, Pipe pipe, const Visitor& visit) const;
    bool need_no_order(const Entry& earlier, const Entry& later) const;

    const Record& record_;
    const BlockRecord& block_;
    const bool auto_sync_;
    std::array<Knowledge, kPipeCount> known_{};
    /// What each set passes on, by link, and what each instruction's pipe knew, by position.
    std::vector<Knowledge> carried_;
    std::vector<Knowledge> known_at_;
    /// By memory, pipe, and whether they write.
    std::array<std::array<std::array<History, 2>, kPipeCount>, kSpaceCount> histories_;
};

/// Whether two accesses share a byte and need an order. Atomic writes need none among themselves.
bool conflict(const Access& a, const Access& b);

/// Whether `changed`, which has the entries of `original` in their places, leaves more conflicts without an order.
bool loses_order(const Record& original, const Record& changed, bool auto_sync);

}  // namespace ascsim
