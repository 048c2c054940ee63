// Words the diagnostics about values that C++ does not define, such as an unset variable or a division by zero.
#pragma once

#include <string_view>

#include "sim/checks/context.h"

namespace ascsim {

/// `consequence` continues the sentence: "and the result changes 'z'".
Diagnostic describe_undefined(const CheckContext& context, SiteId site, UndefinedCause cause,
                              std::string_view consequence);

/// For when no trial can tell whether the value matters.
void warn_of_undefined(CheckContext& context, SiteId site, UndefinedCause cause, std::string_view consequence);

}  // namespace ascsim
