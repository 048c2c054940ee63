// Reports a count or an offset that wraps on its way into a narrow field of a call.
#include <fmt/core.h>

#include "sim/runtime/abi/api_call.h"
#include "sim/runtime/hooks.h"

using namespace ascsim;

void ascsim_value_narrowed(const char* field, std::uint64_t bits, std::int64_t whole, std::int64_t kept) {
    if (Worker::current() == nullptr) return;
    // Only a warning, since the call may never use that field.
    api_call([&](Block& block) {
        block.issuer.state().findings.add(
            Code::ValueNarrowed, Severity::Warning, block.issuer.site(), SiteId::None, [&] {
                return Diagnostic{
                    .message = fmt::format("{} becomes {} when it is stored in {}, which has {} bits", whole, kept,
                                           field, bits),
                    .hint = "split the call, or use a form with wider fields, such as a count or DataCopyExtParams",
                    .locations = {block.issuer.here()}};
            });
    });
}
