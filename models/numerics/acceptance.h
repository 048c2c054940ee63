// What the vector unit of each chip accepts, and the faults for what it does not.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "models/isa/chip_spec.h"
#include "models/isa/operation.h"

namespace ascsim {

/// Values of ChipSpec::npu_arch.
constexpr int kArch910A = 1001;
constexpr int kArch310P = 2002;
constexpr int kArchA2 = 2201;
constexpr int kArch310B = 3002;

constexpr DTypeSet kRealTypes{DType::Half, DType::Float};
constexpr DTypeSet kByteTypes{DType::Int8, DType::Uint8};
constexpr DTypeSet kShortTypes{DType::Int16, DType::Uint16};
constexpr DTypeSet kIntegerTypes = kShortTypes | DTypeSet{DType::Int32, DType::Uint32};
constexpr DTypeSet kArithmeticTypes = kRealTypes | DTypeSet{DType::Int16, DType::Int32};
/// For operations that only move bits.
constexpr DTypeSet kMovableTypes = kIntegerTypes | kRealTypes | DTypeSet{DType::Bfloat16};

/// The element types of the first source, or of the destination if there is none, where a chip's are not those of
/// Operation::types. Null if they are. An empty set means that the chip lacks the operation.
const DTypeSet* types_on_chip(const Operation& operation, int arch);

/// In the order of the values of RoundMode.
constexpr std::array<std::string_view, 7> kRoundModeNames{"CAST_NONE",  "CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",
                                                          "CAST_ROUND", "CAST_TRUNC", "CAST_ODD"};

/// As in "half, float".
std::string names_in(DTypeSet types);

/// Throws Fault if the table above rules the instruction out.
void require_on_chip(const Instruction& instruction, const ChipSpec& chip);
void require_range(const Instruction& instruction, std::string_view what, std::int64_t value, std::int64_t low,
                   std::int64_t high);
/// Throws Fault with "<API call> <complaint>".
[[noreturn]] void reject_call(const Instruction& instruction, std::string_view complaint, std::string_view hint = {});

/// The repeat count is a field of eight bits.
constexpr std::int64_t kMaxRepeats = 255;

}  // namespace ascsim
