// ascsim worker: serves the Python package. The help does not list it.
#include "sim/python/worker.h"

#include "sim/cli/command.h"

namespace ascsim {
namespace {

Status execute_worker(const Arguments& arguments) {
    constexpr std::int64_t kLargestDescriptor = 1 << 30;
    const auto descriptor = [&](const char* name) {
        return static_cast<int>(arguments.integer(name, 0, kLargestDescriptor).value_or(-1));
    };
    serve_python(descriptor("replies"), descriptor("lifeline"));
    return Status::Ok;
}

}  // namespace

Subcommand worker_command() {
    return {.name = "worker",
            .usage = {"--replies N --lifeline N"},
            .options = {{"replies", "N", "The open file for replies"},
                        {"lifeline", "N", "A pipe; the worker exits when it is closed"}},
            .run = execute_worker};
}

}  // namespace ascsim
