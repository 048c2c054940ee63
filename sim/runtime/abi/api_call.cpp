#include "sim/runtime/abi/api_call.h"

#include "sim/runtime/threads/thread_function.h"

namespace ascsim {

void fail_outside_kernel() {
    if (ThreadFunction::running != nullptr) {
        ThreadFunction::running->stop({Code::BadParameter,
                                       "a SIMT thread makes a call that only the scalar unit can make",
                                       "make the call before asc_vf_call, and pass its result or a pointer"});
    }
    throw Error(Code::BadParameter, "device code was called outside a kernel launch", {},
                "start a kernel with <<<blocks, nullptr, stream>>>");
}

void fail_timeout(Worker& worker) { throw Error(Guard::timeout_diagnostic(worker, worker.calls().site())); }

}  // namespace ascsim
