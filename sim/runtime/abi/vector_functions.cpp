// The kernel's calls that begin and end a vector function, and that make up its steps.
#include <fmt/core.h>

#include "sim/include/ascsim/register/abi.h"
#include "sim/runtime/abi/api_call.h"

using namespace ascsim;

void ascsim_begin_function(const char* name) noexcept {
    api_call([&](Block& block) { block.function.begin(name, block.registers.modes()); });
}

void ascsim_end_function() noexcept {
    api_call([](Block& block) { block.function.end(); });
}

RegisterValue ascsim_register_step(const char* api, const RegisterCall* call, const void* pointer) noexcept {
    return api_call([&](Block& block) { return block.function.add(api, *call, pointer); });
}

void ascsim_loop_iterations(uint64_t depth, uint64_t innermost, uint64_t second, uint64_t third,
                            uint64_t fourth) noexcept {
    api_call([&](Block& block) {
        block.function.iterations = {innermost, second, third, fourth};
        block.function.iterations.resize(depth);
    });
}

uint32_t ascsim_loop_offset(const char* api, const uint32_t* strides, const uint16_t* indices,
                            uint32_t count) noexcept {
    return api_call([&](Block& block) {
        std::vector<std::uint64_t>& iterations = block.function.iterations;
        if (indices == nullptr && iterations.size() < count) {
            throw Fault(FaultKind::Unsupported,
                        fmt::format("{} with {} strides is not supported within {} loops of its own function", api,
                                    count, iterations.size()),
                        "call it in the function that has the loops");
        }
        std::uint64_t offset = 0;
        for (std::uint32_t each = 0; each < count; ++each) {
            const std::size_t level = count - 1 - each;
            offset += strides[each] * (level < iterations.size() ? iterations[level] : indices[each]);
        }
        iterations.clear();
        return static_cast<uint32_t>(offset);
    });
}

void ascsim_counter_wrapped() noexcept {
    if (Worker::current() == nullptr) return;
    api_call([](Block& block) {
        if (!block.function.recording()) return;
        throw Fault(
            FaultKind::BadParameter,
            "this loop of a vector function has run 65536 iterations, and its 16-bit counter has wrapped around",
            "a loop of a vector function can run at most 65535 iterations: nest two loops, or call the function again");
    });
}
