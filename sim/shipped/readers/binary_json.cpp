// The combinations of dtypes, formats and attributes that a library builds an operator's binaries for.
#include <fmt/core.h>

#include "sim/shipped/readers/literals.h"
#include "sim/shipped/readers/readers.h"

namespace ascsim {
namespace {

/// A list is a list of one entry, and an absent tensor is null.
StatedArgument binary_tensor(const Value& stated, StatedArgument::Role role) {
    const Value& entry = stated.is_list() && !stated.items.empty() ? stated.items[0] : stated;
    if (!entry.is_map()) return {.role = role};
    return {text_at(entry, "name"),
            StatedArgument::Kind::Tensor,
            role,
            {{.dtype = text_at(entry, "dtype"), .format = text_at(entry, "format")}}};
}

}  // namespace

void read_binary_json(const std::filesystem::path& file, StatedCases& found) {
    using Role = StatedArgument::Role;
    const Value document = load_json_file(file);
    if (!member_at(document, "op_list").is_list()) throw Error(Code::InvalidInput, "it has no op_list");
    int count = 0;
    for (const Value& entry : member_at(document, "op_list").items) {
        StatedCase stated{fmt::format("binary.{}", ++count),
                          {file, entry.where.line},
                          CaseLevel::Types,
                          text_at(document, "op_type")};
        for (const Value& input : member_at(entry, "inputs").items)
            stated.arguments.push_back(binary_tensor(input, Role::Input));
        for (const Value& output : member_at(entry, "outputs").items)
            stated.arguments.push_back(binary_tensor(output, Role::Output));
        for (const Value& attribute : member_at(entry, "attrs").items) {
            stated.arguments.push_back({text_at(attribute, "name"),
                                        StatedArgument::Kind::Value,
                                        Role::Attribute,
                                        {},
                                        member_at(attribute, "value")});
        }
        found.cases.push_back(std::move(stated));
    }
}

}  // namespace ascsim
