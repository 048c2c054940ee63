// What a program that is written by hand can do on its core: the scalar unit's calls, without Ascend C around them.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "models/core/scalar_port.h"
#include "models/isa/chip_spec.h"

namespace ascsim {

/// Elements of one type from a byte address on: in GM, or in the Unified Buffer.
constexpr Operand in_gm(std::int64_t address, DType type = DType::Uint8) {
    return {.space = Space::Gm, .dtype = type, .address = {address}};
}
constexpr Operand in_ub(std::int64_t address, DType type = DType::Uint8) {
    return {.space = Space::Ub, .dtype = type, .address = {address}};
}

/// Each call throws Fault for what the chip or this core cannot do.
class CoreProgram {
public:
    CoreProgram(const ChipSpec& chip, CoreId core, ScalarPort& scalar, InstructionPool& pool)
        : chip_(chip), core_(core), spec_(chip.core(chip.kind_of(core))), scalar_(scalar), pool_(pool) {}

    CoreId core() const { return core_; }
    /// For all that has no call below, such as cross-core flags.
    ScalarPort& scalar() const { return scalar_; }

    /// Prepares any instruction, and hands it to its pipe.
    void issue(const Instruction& wanted);
    /// One burst. The two memories choose the pipe.
    void copy(const Operand& dst, const Operand& src, std::int64_t bytes);
    /// A vector operation on the first `count` elements of its operands: the destination, then the sources.
    void compute(Opcode opcode, std::initializer_list<Operand> operands, std::int64_t count);

    void set_flag(Pipe from, Pipe to, int id = 0) { scalar_.set_flag(flag(from, to, id), Cause::Kernel, SiteId::None); }
    void wait_flag(Pipe from, Pipe to, int id = 0) {
        scalar_.wait_flag(flag(from, to, id), Cause::Kernel, SiteId::None);
    }
    /// On Pipe::Scalar it waits for every pipe.
    void barrier(Pipe pipe);

    /// The scalar unit's loads and stores. Those in GM go through its data cache.
    template <class Value>
    Value get_value(const Operand& place) {
        Value value{};
        access(place, AccessMode::Read, &value, sizeof value);
        return value;
    }
    template <class Value>
    void set_value(const Operand& place, Value value) {
        access(place, AccessMode::Write, &value, sizeof value);
    }

private:
    void require(Pipe pipe) const;
    void require(Space space, Range range) const;
    Flag flag(Pipe from, Pipe to, int id) const;
    void access(const Operand& place, AccessMode mode, void* bytes, std::size_t size);

    const ChipSpec& chip_;
    CoreId core_;
    const CoreSpec& spec_;
    ScalarPort& scalar_;
    InstructionPool& pool_;
};

}  // namespace ascsim
