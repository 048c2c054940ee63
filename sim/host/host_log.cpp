#include "sim/host/host_log.h"

#include <fmt/core.h>

#include <array>
#include <cstdarg>
#include <cstdio>

#include "sim/base/log.h"
#include "sim/base/text.h"
#include "sim/include/vendor/log/log.h"

namespace ascsim {
namespace {

constexpr std::size_t kKeptLines = 6;

std::vector<Location> kept_errors;
std::vector<Location> kept_failures;

}  // namespace

const std::vector<Location>& logged_errors() { return kept_errors; }
const std::vector<Location>& failure_lines() { return kept_failures; }

void forget_host_log() {
    kept_errors.clear();
    kept_failures.clear();
}

}  // namespace ascsim

namespace ascsim_host {

bool IsLogged(Level level) { return level == Level::Error || ascsim::logs_debug(); }

void Log(Level level, const char* file, int line, const char* format, ...) {
    std::array<char, 2048> buffer{};
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(buffer.data(), buffer.size(), format, arguments);
    va_end(arguments);
    const std::string text = ascsim::to_utf8(ascsim::trim(buffer.data()));
    ascsim::log_debug(fmt::format("{}:{}: {}", file, line, text));
    std::vector<ascsim::Location>& kept = ascsim::kept_errors;
    // Libraries' macros both log an error and report it.
    const bool repeats = !kept.empty() && kept.back().line == line && kept.back().file == file;
    if (level == Level::Error && !repeats && kept.size() < ascsim::kKeptLines) kept.push_back({file, line, text});
}

void NoteFailure(const char* file, int line) {
    std::vector<ascsim::Location>& lines = ascsim::kept_failures;
    if (lines.size() == ascsim::kKeptLines) lines.erase(lines.begin());
    lines.push_back({file, line});
}

}  // namespace ascsim_host

std::string Ops::Base::ToString(const gert::Shape& shape) {
    std::vector<std::string> extents;
    for (std::size_t axis = 0; axis < shape.GetDimNum(); ++axis) extents.push_back(std::to_string(shape.GetDim(axis)));
    return "[" + ascsim::join(extents) + "]";
}
