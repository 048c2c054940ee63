// The calls behind the Matmul object: mail between the cores of a group, and staging space in GM.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "models/isa/mail_lines.h"
#include "models/isa/rule_text.h"
#include "sim/include/ascsim/matmul/link.h"
#include "sim/include/ascsim/rules/matmul_rules.h"
#include "sim/runtime/abi/api_call.h"
#include "sim/runtime/abi/operands.h"

namespace ascsim {
namespace {

CoreId client_core(const Issuer& server, int client) {
    const ChipSpec& spec = server.state().spec;
    return spec.core_id(CoreKind::Vector, spec.group_of(server.core()) * spec.vectors_per_group() + client);
}

/// Requests from clients that the server is not listening to stay in their outboxes, marked as arrived.
int await_client(Issuer& server, std::uint32_t clients) {
    std::map<CoreId, Mail::Outbox>& outboxes = server.state().mail.outboxes;
    for (;;) {
        for (int client = 0; client < server.state().type.vector_cores; ++client) {
            if ((clients >> client & 1U) != 0 && outboxes[client_core(server, client)].arrived > 0) return client;
        }
        server.cross_core_wait(mail::kRequests);
        ++outboxes[server.scalar().last_signaller()].arrived;
    }
}

void check_system_workspace(Issuer& issuer, const void* workspace) {
    // Every launch writes the messages at its start. The rest is used only for matrices in UB.
    constexpr Bytes kMessages{512 << 10};
    const Operand start = operand_at(issuer, workspace);
    const Bytes size = Range{start.address, std::max(start.address, start.bounds.end)}.size();
    const Bytes needed = issuer.state().spec.system_workspace;
    if (size >= needed) return;
    Fault fault = breach_of(rules::kMatmulSystemWorkspace, "REGIST_MATMUL_OBJ",
                            fmt::format("it has {} of {}", size.value, needed.value));
    if (size >= kMessages) fault.effect = Effect::Harmless;
    issuer.state().report(fault, issuer.site());
}

}  // namespace

void check_flag_against_matmul(Issuer& issuer, int id) {
    const LaunchState& state = issuer.state();
    const auto outbox = state.mail.outboxes.find(issuer.core());
    if (outbox == state.mail.outboxes.end() || id >= 2 * outbox->second.objects) return;
    Fault fault = breach_of(rules::kMatmulFlagIds, "CrossCoreSetFlag",
                            fmt::format("the id is {} and N is {}", id, outbox->second.objects));
    // The odd ids are those of a group's second vector core.
    if (id % 2 >= state.type.vector_cores) fault.effect = Effect::Harmless;
    state.report(fault, issuer.site());
}

}  // namespace ascsim

using namespace ascsim;

void ascsim_matmul_work(ascsim_abi::MatmulWork work, bool constant_tiling) {
    api_call([&](Block& block) {
        const MatmulCosts& costs = block.issuer.state().spec.scalar.matmul;
        const Cycles time = std::array{costs.connect, costs.request, costs.step, costs.piece}[index_of(work)];
        block.issuer.meter().run_matmul(time.value * (constant_tiling ? costs.constant_tiling : Rate::kScale));
    });
}

void ascsim_mail_register(int32_t objects, const void* workspace) {
    api_call([&](Block& block) {
        LaunchState& state = block.issuer.state();
        state.mail.outboxes[block.issuer.core()].objects = objects;
        if (workspace != nullptr && workspace == state.launch.system_workspace)
            check_system_workspace(block.issuer, workspace);
    });
}

void ascsim_mail_request(const void* request, uint32_t bytes) {
    api_call([&](Block& block) {
        Issuer& issuer = block.issuer;
        if (!issuer.state().type.mixed()) {
            throw Fault(FaultKind::BadParameter, "the Matmul object needs a cube core, and this kernel's type has none",
                        "declare the kernel with __mix__(1, 2) or KERNEL_TYPE_MIX_AIC_1_2");
        }
        const auto* first = static_cast<const std::byte*>(request);
        issuer.state().mail.outboxes[issuer.core()].requests.push_back({{first, first + bytes}, issuer.site()});
        issuer.scalar().spend(issuer.state().spec.scalar.matmul.message);
        issuer.cross_core_set({CrossCoreMode::CubeAndVectors, mail::kRequests}, Pipe::Mte3);
    });
}

int32_t ascsim_mail_receive(uint32_t clients, void* request, uint32_t bytes) {
    return api_call([&](Block& block) {
        CallStack& calls = Worker::current()->calls();
        calls.act_for(std::nullopt);
        const int client = await_client(block.issuer, clients);
        Mail::Outbox& outbox = block.issuer.state().mail.outboxes[client_core(block.issuer, client)];
        const Mail::Request& received = outbox.requests.front();
        std::memcpy(request, received.bytes.data(), std::min<std::size_t>(bytes, received.bytes.size()));
        calls.act_for(received.site);
        block.issuer.meter().run_matmul(block.issuer.state().spec.scalar.matmul.message.value * Rate::kScale);
        outbox.requests.pop_front();
        --outbox.arrived;
        return client;
    });
}

void ascsim_mail_stop_serving() {
    api_call([](Block&) { Worker::current()->calls().act_for(std::nullopt); });
}

void ascsim_mail_reply(int32_t client, int32_t channel, ascsim_abi::Pipe pipe) {
    api_call([&](Block& block) {
        block.issuer.cross_core_set({CrossCoreMode::CubeAndVectors, mail::reply_line(client, channel)},
                                    static_cast<Pipe>(pipe));
    });
}

void ascsim_mail_await(int32_t channel) {
    api_call([&](Block& block) {
        const auto client = static_cast<int>(block.registers[Registers::Name::SubBlockIdx]);
        block.issuer.cross_core_wait(mail::reply_line(client, channel));
    });
}

void* ascsim_staging(int32_t purpose, int64_t bytes) {
    return api_call([&](Block& block) -> void* {
        LaunchState& state = block.issuer.state();
        AddressSpace& memory = state.board.memory();
        std::vector<Range>& ranges = state.mail.staging[{block.issuer.core(), purpose}];
        if (ranges.empty() || ranges.back().size() < Bytes(bytes)) {
            const Allocation* made =
                memory.allocate("the Matmul object's staging buffer", AllocationRole::Scratch, Bytes(bytes));
            if (made == nullptr)
                throw Error(Code::Limit, fmt::format("GM has no room for the Matmul object's {} bytes", bytes));
            ranges.push_back(made->range);
        }
        return memory.storage().at(ranges.back().begin);
    });
}

void ascsim_library_call(const char* name) {
    api_call([&](Block& block) {
        block.issuer.state().announce(&RuntimeListener::library_called, std::string_view(name));
        // A cube core leaves the vector library's calls out.
        if (block.issuer.core_spec().has(Pipe::Vector))
            block.issuer.meter().run_call(block.issuer.state().spec.scalar.library_call);
    });
}

void ascsim_note(const char* sentence) {
    api_call([&](Block& block) {
        std::vector<std::string>& notes = block.issuer.state().notes;
        if (std::ranges::find(notes, sentence) == notes.end()) notes.emplace_back(sentence);
    });
}
