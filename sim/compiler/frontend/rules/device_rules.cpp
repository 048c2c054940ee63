#include "sim/compiler/frontend/rules/device_rules.h"

#include "sim/compiler/frontend/rules/review.h"

namespace ascsim {

std::vector<Diagnostic> check_device_rules(const Reach& reach, const Generation& chip) {
    Review review(reach, chip);
    for (const auto check : {check_calls, check_functions, check_language, check_scalars, check_address_spaces,
                             check_api_types, check_stack}) {
        check(review);
    }
    return review.findings();
}

}  // namespace ascsim
