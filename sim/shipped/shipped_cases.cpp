#include "sim/shipped/shipped_cases.h"

namespace ascsim {

ShippedCases shipped_cases(const std::filesystem::path&, const OperatorOutline&, const ChipSpec&) { return {}; }

}  // namespace ascsim
