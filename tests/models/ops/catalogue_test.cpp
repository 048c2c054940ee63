// The list of operations and their rows agree.
#include "tests/models/ops/vector_bench.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

TEST_CASE("every operation has a row, which reads the parameter struct that the list gives it", "[ops]") {
    for (std::size_t each = 0; each < kOpcodeCount; ++each) {
        const auto opcode = static_cast<Opcode>(each);
        INFO(name_of(opcode));
        REQUIRE(operation_of(opcode).opcode == opcode);
        const DTypeSet types = operation_of(opcode).types;
        const DType type = types.empty() || types.contains(DType::Half) ? DType::Half : DType::Int16;
        // Some operations exist on only one of the two.
        for (const int npu_arch : {2201, 2002}) {
            VectorBench bench;
            bench.chip.npu_arch = npu_arch;
            bench.start(opcode, {type, type, type}, 16);
            // It catches Fault, and lets std::bad_variant_access through.
            CHECK_NOTHROW(bench.fault());
        }
    }
}

}  // namespace
}  // namespace ascsim::test
