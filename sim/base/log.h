// The log on standard error, which --log-level turns up. It is spdlog behind a light header.
#pragma once

#include <string_view>

namespace ascsim {

/// Takes spdlog's names: trace, debug, info, warn, error, critical, off. It starts at warn.
void set_log_level(std::string_view name);

bool logs_debug();
void log_debug(std::string_view message);
void log_info(std::string_view message);

}  // namespace ascsim
