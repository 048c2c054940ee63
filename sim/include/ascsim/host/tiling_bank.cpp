// Stands in for the toolkit's bank of tuned tilings. It is empty here, so an operator computes its own.
// It is not linted, since it is compiled only with host code.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "register/tuning_tiling_registry.h"

namespace RuntimeKb {

uint32_t QueryBank(const void* /*key*/, size_t /*size*/, const std::string& /*type*/, const std::string& /*soc*/,
                   uint32_t /*cores*/, std::shared_ptr<tuningtiling::TuningTilingDef>& /*found*/) {
    constexpr uint32_t kNotFound = 1;
    return kNotFound;
}

}  // namespace RuntimeKb
