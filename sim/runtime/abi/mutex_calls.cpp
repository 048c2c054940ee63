// The kernel's calls on mutexes.
#include "models/isa/rule_text.h"
#include "sim/include/ascsim/rules/mutex_rules.h"
#include "sim/runtime/abi/api_call.h"

namespace ascsim {
namespace {

Pipe locking_pipe(ascsim_abi::Pipe pipe, const char* call) {
    if (pipe >= ascsim_abi::Pipe::All) throw breach_of(rules::kMutexPipe, call, {});
    return static_cast<Pipe>(pipe);
}

}  // namespace
}  // namespace ascsim

using namespace ascsim;

void ascsim_lock(ascsim_abi::Pipe pipe, int32_t mutex, bool blocks) {
    api_call([&](Block& block) { block.mutexes.lock(mutex, locking_pipe(pipe, "Mutex::Lock"), blocks); });
}

void ascsim_unlock(ascsim_abi::Pipe pipe, int32_t mutex) {
    api_call([&](Block& block) { block.mutexes.unlock(mutex, locking_pipe(pipe, "Mutex::Unlock")); });
}

int32_t ascsim_allocate_mutex() {
    return api_call([&](Block& block) {
        block.issuer.scalar().spend(block.issuer.state().spec.scalar.register_access);
        return block.mutexes.allocate();
    });
}

void ascsim_release_mutex(int32_t mutex) {
    api_call([&](Block& block) { block.mutexes.release(mutex); });
}
