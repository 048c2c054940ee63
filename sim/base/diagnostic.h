// A finding for the user: what is wrong, where, and how to fix it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ascsim {

enum class Code : std::uint8_t {
    Race,
    GmRace,
    CacheLineShared,
    Deadlock,
    FlagSetTwice,
    FlagLeftSet,
    FlagCounterOverflow,
    QueueExhausted,
    QueueEmpty,
    QueueOverflow,
    BadFree,
    EventIdsExhausted,
    BufferOverflow,
    LocalOutOfBounds,
    GmOutOfBounds,
    Misaligned,
    OperandOverlap,
    CopyTruncated,
    SizeUnset,
    UninitReachesGm,
    OutputNotWritten,
    InputOverwritten,
    Mismatch,
    BadParameter,
    KernelCrash,
    KernelAssert,
    TilingFailed,
    InvalidInput,
    CompileError,
    Unsupported,
    Limit,
    Regression,
    NotOnDevice,
    UndefinedResult,
    StateLeftOn,
    RegisterStream,
    RegisterMask,
    HostRace,
    ValueNarrowed,
    ThreadRace,
    BarrierDivergence,
    TooManyThreads,
    StaleCache,
};
/// In the same order.
inline constexpr auto kCodeNames = std::to_array<std::string_view>({
    "race",
    "gm-race",
    "cache-line-shared",
    "deadlock",
    "flag-set-twice",
    "flag-left-set",
    "flag-counter-overflow",
    "queue-exhausted",
    "queue-empty",
    "queue-overflow",
    "bad-free",
    "event-ids-exhausted",
    "buffer-overflow",
    "local-out-of-bounds",
    "gm-out-of-bounds",
    "misaligned",
    "operand-overlap",
    "copy-truncated",
    "size-unset",
    "uninit-reaches-gm",
    "output-not-written",
    "input-overwritten",
    "mismatch",
    "bad-parameter",
    "kernel-crash",
    "kernel-assert",
    "tiling-failed",
    "invalid-input",
    "compile-error",
    "unsupported",
    "limit",
    "regression",
    "not-on-device",
    "undefined-result",
    "state-left-on",
    "register-stream",
    "register-mask",
    "host-race",
    "value-narrowed",
    "thread-race",
    "barrier-divergence",
    "too-many-threads",
    "stale-cache",
});
constexpr std::size_t kCodeCount = kCodeNames.size();

enum class Severity : std::uint8_t { Error, Warning };

/// The outcome of a run. The values are the exit codes.
enum class Status : std::uint8_t { Ok = 0, Failed = 1, Invalid = 2, Unsupported = 3, Limit = 4, Internal = 70 };

/// As users write them: `queue-exhausted`, `warning`, `ok`.
std::string_view name_of(Code code);
std::string_view name_of(Severity severity);
std::string_view name_of(Status status);
std::optional<Code> parse_code(std::string_view name);

struct Location {
    /// A path that can be opened. Reports shorten it.
    std::string file;
    /// Zero for the file as a whole.
    int line = 0;
    /// What happens there, for every location but the first.
    std::string note;

    bool operator==(const Location&) const = default;
};

struct Diagnostic {
    Code code = Code::InvalidInput;
    /// One line; a table may follow on further lines.
    std::string message;
    std::string hint;
    std::vector<Location> locations;
    Severity severity = Severity::Error;
    /// How often it happened, over all cores and iterations.
    std::int64_t count = 1;
    /// The indices of the launches in which it happened, in rising order. Empty if it belongs to none.
    std::vector<std::uint32_t> launches;
};

/// Ends a command, or a step of a run, with a diagnostic.
class Error : public std::runtime_error {
public:
    explicit Error(Diagnostic what) : std::runtime_error(what.message), diagnostic(std::move(what)) {}
    Error(Code code, std::string message, std::vector<Location> locations = {}, std::string hint = {})
        : Error(Diagnostic{code, std::move(message), std::move(hint), std::move(locations)}) {}

    Diagnostic diagnostic;
};

/// The status that an error of this code gives a run.
Status status_of(Code code);
/// Ok for warnings alone. An error of the tool outranks a fault of the kernel, which it may have caused.
Status status_of(const std::vector<Diagnostic>& diagnostics);

}  // namespace ascsim
