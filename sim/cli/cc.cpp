// ascsim cc: the compiler and linker of the CMake language ASC. The help does not list it.
#include "sim/base/files.h"
#include "sim/cli/command.h"
#include "sim/driver/built_program.h"
#include "sim/driver/compiler_words.h"

namespace ascsim {
namespace {

Status execute_cc(const Arguments& arguments) {
    if (const std::optional<std::string> list = arguments.text("list")) {
        write_atomically(*list, list_of_words(arguments.passed_on));
    } else {
        build_program(program_of_words(arguments.passed_on), {}, arguments.text("out").value_or("a.out"));
    }
    return Status::Ok;
}

}  // namespace

Subcommand cc_command() {
    return {.name = "cc",
            .usage = {"--list FILE -- WORD...", "--out FILE -- WORD..."},
            .options = {{"list", "FILE", "Write the words there, as an object or a library"},
                        {"out", "FILE", "Build the program that the words describe"}},
            .run = execute_cc,
            .passes_on = true};
}

}  // namespace ascsim
