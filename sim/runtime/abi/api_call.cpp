#include "sim/runtime/abi/api_call.h"

namespace ascsim {

void fail_outside_kernel() {
    throw Error(Code::BadParameter, "device code was called outside a kernel launch", {},
                "start a kernel with <<<blocks, nullptr, stream>>>");
}

void fail_timeout(Worker& worker) { throw Error(Guard::timeout_diagnostic(worker, worker.calls().site())); }

}  // namespace ascsim
