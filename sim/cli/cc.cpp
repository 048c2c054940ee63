// ascsim cc: stands in for the vendor's compiler, also in the CMake language ASC. The help does not list it.
#include "sim/cli/command.h"
#include "sim/driver/compiler_words.h"

namespace ascsim {
namespace {

Status execute_cc(const Arguments& arguments) {
    run_compiler_command(arguments.passed_on);
    return Status::Ok;
}

}  // namespace

Subcommand cc_command() { return {.name = "cc", .usage = {"-- WORD..."}, .run = execute_cc, .passes_on = true}; }

}  // namespace ascsim
