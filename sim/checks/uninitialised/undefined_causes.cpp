#include "sim/checks/uninitialised/undefined_causes.h"

#include <fmt/core.h>

#include <array>

#include "sim/runtime/interruption.h"

namespace ascsim {
namespace {

struct CauseWords {
    Code code;
    const char* event;
    const char* hint;
};

/// By UndefinedCause.
constexpr auto kCauseWords = std::to_array<CauseWords>({
    {Code::UninitReachesGm, "this line reads an uninitialised variable or member",
     "initialise it where it is declared"},
    {Code::UndefinedResult, "this line has an integer division by zero",
     "check the tiling values that the divisor comes from; the chip does not trap here"},
    {Code::UndefinedResult, "this line divides the lowest signed integer by -1", "divide in a wider type"},
    {Code::UndefinedResult, "this line has a constant expression with no defined result",
     "look for a division by zero, a shift by the type's width or more, or a conversion that is out of range"},
    {Code::UndefinedResult, "this shuffle reads an inactive lane",
     "let all lanes of the warp make the call, or ignore the result where the source lane is inactive"},
});

}  // namespace

Diagnostic describe_undefined(const CheckContext& context, SiteId site, UndefinedCause cause,
                              std::string_view consequence) {
    const CauseWords& words = kCauseWords.at(index_of(cause));
    return {words.code, fmt::format("{}, {}", words.event, consequence), words.hint,
            stack_locations(context.sites.frames(site))};
}

void warn_of_undefined(CheckContext& context, SiteId site, UndefinedCause cause, std::string_view consequence) {
    context.findings.add(kCauseWords.at(index_of(cause)).code, Severity::Warning, site, SiteId::None,
                         [&] { return describe_undefined(context, site, cause, consequence); });
}

}  // namespace ascsim
