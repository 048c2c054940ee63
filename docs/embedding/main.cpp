// A SystemC program that embeds a chip, puts a memory of its own behind it, and runs a double-buffered Add on 8 cores.
// Usage: embedded_add [LATENCY_IN_NS]
#include <ascsim/installed_chips.h>
#include <ascsim/models/chip.h>
#include <ascsim/models/program/chip_launch.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstring>
#include <iostream>
#include <string>
#include <vector>

namespace {

constexpr int kCores = 8;
constexpr std::int64_t kTiles = 16;
constexpr std::int64_t kTileLength = 2048;
constexpr std::int64_t kTileBytes = kTileLength * sizeof(float);
constexpr std::int64_t kLength = kCores * kTiles * kTileLength;
/// Where the three vectors are in the memory.
constexpr std::int64_t kX = 0;
constexpr std::int64_t kY = kLength * sizeof(float);
constexpr std::int64_t kZ = 2 * kY;

/// A plain TLM-2.0 target, which knows nothing of ascsim.
struct Ram : sc_core::sc_module {
    tlm_utils::simple_target_socket<Ram> socket{"socket"};
    std::vector<float> words;
    sc_core::sc_time latency;

    Ram(const sc_core::sc_module_name& name, std::size_t word_count, const sc_core::sc_time& access_time)
        : sc_module(name), words(word_count), latency(access_time) {
        socket.register_b_transport(this, &Ram::b_transport);
    }

    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        const std::size_t size = words.size() * sizeof(float);
        if (payload.get_address() > size || payload.get_data_length() > size - payload.get_address())
            return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
        unsigned char* bytes = reinterpret_cast<unsigned char*>(words.data()) + payload.get_address();
        if (payload.is_read()) std::memcpy(payload.get_data_ptr(), bytes, payload.get_data_length());
        if (payload.is_write()) std::memcpy(bytes, payload.get_data_ptr(), payload.get_data_length());
        delay += latency;
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }
};

/// z = x + y on one core's share. Each operand has two buffers in UB, and each buffer has its own flags.
void add(ascsim::CoreProgram& core) {
    using ascsim::in_gm, ascsim::in_ub, ascsim::Pipe;
    constexpr ascsim::DType kFloat = ascsim::DType::Float;
    for (std::int64_t tile = 0; tile < kTiles; ++tile) {
        const int buffer = static_cast<int>(tile % 2);
        const bool was_used = tile >= 2;
        const bool will_be_used = tile + 2 < kTiles;
        const std::int64_t offset = (static_cast<int>(core.core()) * kTiles + tile) * kTileBytes;
        const ascsim::Operand x = in_ub((0 + buffer) * kTileBytes, kFloat);
        const ascsim::Operand y = in_ub((2 + buffer) * kTileBytes, kFloat);
        const ascsim::Operand z = in_ub((4 + buffer) * kTileBytes, kFloat);

        if (was_used) core.wait_flag(Pipe::Vector, Pipe::Mte2, buffer);
        core.copy(x, in_gm(kX + offset, kFloat), kTileBytes);
        core.copy(y, in_gm(kY + offset, kFloat), kTileBytes);
        core.set_flag(Pipe::Mte2, Pipe::Vector, buffer);

        core.wait_flag(Pipe::Mte2, Pipe::Vector, buffer);
        if (was_used) core.wait_flag(Pipe::Mte3, Pipe::Vector, buffer);
        core.compute(ascsim::Opcode::Add, {z, x, y}, kTileLength);
        if (will_be_used) core.set_flag(Pipe::Vector, Pipe::Mte2, buffer);
        core.set_flag(Pipe::Vector, Pipe::Mte3, buffer);

        core.wait_flag(Pipe::Vector, Pipe::Mte3, buffer);
        core.copy(in_gm(kZ + offset, kFloat), z, kTileBytes);
        if (will_be_used) core.set_flag(Pipe::Mte3, Pipe::Vector, buffer);
    }
}

}  // namespace

int sc_main(int argc, char** argv) {
    const ascsim::ChipSpec spec = ascsim::read_chip_spec("910B1", ASCSIM_DATA_DIR);
    std::vector<ascsim::CoreId> cores(kCores);
    for (int number = 0; number < kCores; ++number) cores[number] = spec.core_id(ascsim::CoreKind::Vector, number);

    ascsim::Chip chip("chip", spec, cores);
    Ram ram("ram", 3 * kLength, sc_core::sc_time(argc > 1 ? std::stod(argv[1]) : 100, sc_core::SC_NS));
    chip.memory.bind(ram.socket);

    for (std::int64_t each = 0; each < kLength; ++each) {
        ram.words[each] = static_cast<float>(each);
        ram.words[kLength + each] = 0.5F;
    }
    ascsim::ChipLaunch launch(chip, add);
    sc_core::sc_start();
    const ascsim::Cycles cycles = launch.cycles();

    std::int64_t wrong = 0;
    for (std::int64_t each = 0; each < kLength; ++each)
        wrong += ram.words[2 * kLength + each] != static_cast<float>(each) + 0.5F;
    std::cout << cycles.value << " cycles, " << wrong << " wrong of " << kLength << " sums\n";
    return wrong == 0 ? 0 : 1;
}
