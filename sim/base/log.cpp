#include "sim/base/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include "sim/base/diagnostic.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

spdlog::logger& the_logger() {
    static spdlog::logger logger = [] {
        spdlog::logger made("ascsim", std::make_shared<spdlog::sinks::stderr_color_sink_st>());
        made.set_pattern("[%T.%e] %^%l%$: %v");
        made.set_level(spdlog::level::warn);
        return made;
    }();
    return logger;
}

}  // namespace

void set_log_level(std::string_view name) {
    const std::string word = to_lower(name);
    const spdlog::level::level_enum level = spdlog::level::from_str(word);
    if (level == spdlog::level::off && word != "off") {
        throw Error(Code::InvalidInput, "--log-level: unknown level '" + std::string(name) + "'", {},
                    suggest_name(word, {"trace", "debug", "info", "warn", "error", "off"}));
    }
    the_logger().set_level(level);
}

bool logs_debug() { return the_logger().should_log(spdlog::level::debug); }

void log_debug(std::string_view message) { the_logger().debug(message); }

void log_info(std::string_view message) { the_logger().info(message); }

}  // namespace ascsim
