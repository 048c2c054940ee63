#include "models/isa/parameters.h"

#include <cstring>
#include <type_traits>

#include "models/isa/units.h"

namespace ascsim {
namespace {

template <class Struct>
Parameters copy_of_struct(const void* fields) {
    static_assert(std::is_empty_v<Struct> || (std::has_unique_object_representations_v<Struct> && alignof(Struct) == 8),
                  "equal calls are found by comparing whole words, so a struct must have no padding");
    Struct copy{};
    if (fields != nullptr) std::memcpy(&copy, fields, sizeof(copy));
    return copy;
}

struct ListedOperation {
    std::string_view name;
    Parameters (*copy)(const void* fields);
};

#define ASCSIM_LISTED_OPERATION(name, Struct) {#name, copy_of_struct<Struct>},
constexpr ListedOperation kListedOperations[] = {ASCSIM_OPERATIONS(ASCSIM_LISTED_OPERATION)};
#undef ASCSIM_LISTED_OPERATION

}  // namespace

Parameters parameters_for(Opcode opcode, const void* fields) {
    return kListedOperations[index_of(opcode)].copy(fields);
}

std::span<const std::byte> bytes_of(const Parameters& parameters) {
    return std::visit(
        []<class Struct>(const Struct& fields) {
            return std::as_bytes(std::span(&fields, std::is_empty_v<Struct> ? 0 : 1));
        },
        parameters);
}

std::string_view name_of(Opcode opcode) { return kListedOperations[index_of(opcode)].name; }

}  // namespace ascsim
