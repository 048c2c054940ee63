// Simulations run in forked copies that end with _exit, which would lose their counts of lines. This writes them first.

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

/// Null unless the program measures coverage.
__attribute__((weak)) void __gcov_dump();
[[noreturn]] void __real__exit(int status);

[[noreturn]] void __wrap__exit(int status) {
    if (__gcov_dump != nullptr) __gcov_dump();
    __real__exit(status);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
