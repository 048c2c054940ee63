// A vector function, as the list of the register instructions that one call of it runs.
//
// Its control flow depends only on its scalar arguments, so the list is recorded when the function is issued. What it
// touches, how long it takes and which rules it breaks are worked out once for all calls with the same list.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/isa/operation.h"
#include "models/ops/register/byte_set.h"

namespace ascsim::reg {

struct Register {
    alignas(32) std::array<std::byte, kRegisterBytes> bytes{};
    ByteSet uninit;
};

/// Its results are the values 2 * i + 2 and 2 * i + 3, if it is step i.
struct RecordedStep {
    RegisterCall call;
    SiteId site = SiteId::None;
    /// In UB, for a load or a store.
    std::int32_t address = 0;
};

constexpr RegisterValue result_of(std::size_t step) { return static_cast<RegisterValue>(2 * step + 2); }
constexpr bool is_result(RegisterValue value) { return value != kUnwritten && (value & kConstantBit) == 0; }
constexpr std::size_t producer_of(RegisterValue value) { return value / 2 - 1; }

struct Step : RecordedStep {
    const char* name = "";
    /// Where a, b, c and the mask are: in the register file, or with kConstantBit among the program's constants.
    std::array<std::uint32_t, 4> in{};
    std::array<std::uint32_t, 2> out{};
    /// One past the latest load that its sources depend on, or zero.
    std::uint32_t after_load = 0;
    /// For a gather: its entry in Program::needed. For an unaligned store: the step that writes its last partial block.
    std::uint32_t detail = 0;
    /// False if nothing uses its results, or if they are constants.
    bool runs = false;
    bool all_lanes = false;
    /// Data chooses which bytes of UB it touches.
    bool chosen = false;
    /// As Access::operand counts.
    std::uint8_t operand = 0;
};

/// Bytes of UB that a step stores, or that it loads and a result needs.
struct Touch {
    std::uint32_t step = 0;
    Range range;
};

struct Flaw {
    enum class Kind : std::uint8_t { Race, Stream, Mask, Uninitialised, Refused };

    Kind kind = Kind::Race;
    bool is_error = true;
    SiteId site = SiteId::None;
    std::string message;
    std::string hint;
    SiteId other = SiteId::None;
    std::string other_note{};
};

/// Adds it, unless the list has the same for these sites.
void add_flaw(std::vector<Flaw>& flaws, Flaw flaw);
bool has_flaw(const std::vector<Flaw>& flaws, Flaw::Kind kind, bool is_error, SiteId site, SiteId other);

struct CallPlace {
    SiteId site = SiteId::None;
    const char* name = "";
};

struct LineTime {
    CallPlace call;
    std::int64_t instructions = 0;
    Cycles cycles;
};

struct ProgramTime {
    /// To start and to drain, and all between.
    Cycles fixed;
    Cycles body;
    /// What the body would take if its busiest port never waited.
    Cycles least;
    std::int64_t spills = 0;
    /// These add up to `body`.
    std::vector<LineTime> lines;
};

struct Program {
    std::vector<Step> steps;
    /// A function is issued in parts if the scalar unit has to see what it has stored. The steps before `first` are
    /// those of the earlier parts.
    std::size_t first = 0;
    bool is_last_part = true;

    std::vector<Register> constants;
    std::uint32_t slots = 0;
    std::vector<ByteSet> needed;
    /// In the order of the steps, without those that data chooses.
    std::vector<Touch> touches;
    /// Whether what data chooses might meet another access of the function.
    bool checks_chosen_order = false;
    /// Within so many instructions, the chip does reorder loads and stores.
    std::int64_t reach = 0;
    /// The load or store behind each of the instruction's listed operands.
    std::vector<CallPlace> accessors;
    std::vector<Flaw> flaws;
    /// Why a stored lane may have no defined value. That is a fault only if it reaches an output.
    std::optional<Flaw> undefined;
    ProgramTime time;

    const CallPlace& accessor_of(const Access& access) const {
        return accessors[access.operand - Instruction::kMaxOperands];
    }
};

/// A core's registers, and what the latest vector function found as it ran.
struct RegisterFile {
    std::vector<Register> slots;
    /// The bytes that each Squeeze has packed and no store has taken.
    std::vector<std::int64_t> squeezed;
    std::vector<Touch> chosen;
    std::vector<Flaw> flaws;
    /// Accesses that data has sent outside their buffer.
    std::vector<Access> overruns;
    std::optional<Flaw> undefined;
};

/// The buffer that holds an address of UB. Its bounds are empty if there is none.
using BufferFinder = std::function<Operand(Address)>;

/// Completes a program whose steps are recorded, and gives the instruction its operands and its footprint. It throws
/// Fault for a step that traps or does not build.
void plan(Program& program, Instruction& instruction, const ChipSpec& chip, const BufferFinder& find_buffer);

}  // namespace ascsim::reg
