// Holds a call to a row of the tables in ascsim/rules/.
#pragma once

#include "ascsim/core/types.h"

namespace ascsim_api {

constexpr bool applies(const ascsim::CallRule& rule) { return rule.applies_to(kGeneration.names.soc_version); }

/// Reports the rule unless it `holds`. False if it was reported. `found` is a printf format, with its arguments, for
/// what the call has instead.
template <typename... Arguments>
ASCSIM_FN bool hold(const ascsim::CallRule& rule, const char* api, bool holds, const char* found = "",
                    Arguments... arguments) {
    if (holds || !applies(rule)) return true;
    ascsim_break_rule(&rule, api, found, arguments...);
    return false;
}

/// The same for a rule that allows some values.
ASCSIM_FN bool hold_value(const ascsim::CallRule& rule, const char* api, int64_t value) {
    return hold(rule, api, rule.allowed.contains(value), "it is %ld", value);
}

}  // namespace ascsim_api
