// Simulations run in forked copies that end with _exit, which would lose their counts of lines. This writes them first.
#include <sys/wait.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

/// Null unless the program measures coverage.
__attribute__((weak)) void __gcov_dump();
[[noreturn]] void __real__exit(int status);

[[noreturn]] void __wrap__exit(int status) {
    // A copy may be killed as soon as it has answered, and a half-written file of counts takes no more of them. So a
    // process of its own writes the files.
    if (__gcov_dump != nullptr) {
        const pid_t writer = fork();
        if (writer == 0) {
            setsid();
            __gcov_dump();
        } else if (writer > 0) {
            waitpid(writer, nullptr, 0);
        }
    }
    __real__exit(status);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
