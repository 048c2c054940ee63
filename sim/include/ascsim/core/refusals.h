// How a header says, while a kernel is compiled, that a call does not build for the chip or that ascsim lacks it.
#pragma once

#include "ascsim/core/types.h"

namespace ascsim_api {

/// Marks a call that the device compiler refuses. The front end reports each marker that an entry reaches, whether or
/// not it runs. In the texts, which must be string literals, {api} stands for the function that the user called, and
/// {types} for that call's element types.
constexpr void not_on_device(const char* /*message*/, const char* /*hint*/) {}

/// A cube core builds no vector call, so there any type will do.
constexpr bool kBuildsVectorCalls = g_coreType != AscendC::AIC;

template <Opcode opcode, typename T>
constexpr bool kRefused = kBuildsVectorCalls&& kRefusals.calls.refuses(opcode, kDType<T>);

/// Whether a call that takes only the types `Taken` refuses T.
template <typename T, typename... Taken>
constexpr bool kLibraryRefuses = kBuildsVectorCalls&& kRefusals.library_types && ((kDType<T> != kDType<Taken>)&&...);

}  // namespace ascsim_api

#define ASCSIM_REFUSE_IF(message, hint, ...) \
    if constexpr (__VA_ARGS__) ::ascsim_api::not_on_device(message, hint)

#define ASCSIM_REFUSE_TYPES_IF(...)                                                                        \
    ASCSIM_REFUSE_IF(                                                                                      \
        "{api} of {types} does not compile for this chip",                                                 \
        "Cast the data first, or guard the call with `if constexpr`: a plain `if` compiles both branches", \
        __VA_ARGS__)

/// A form that the vendor's headers declare and ascsim lacks. A call of it is `unsupported`.
#define ASCSIM_LACKING __attribute__((unavailable))
