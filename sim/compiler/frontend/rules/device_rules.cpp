#include "sim/compiler/frontend/rules/device_rules.h"

namespace ascsim {

std::vector<Diagnostic> check_device_rules(const Reach& /*reach*/, const Generation& /*chip*/) { return {}; }

}  // namespace ascsim
