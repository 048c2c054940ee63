// The functions and methods that tests use to build shapes and data: those of the standard library, and of gert::Shape.
#pragma once

#include <optional>
#include <string>

#include "sim/shipped/cpp/object.h"

namespace ascsim::cpp {

/// These give null for a name that they do not know.
Ref call_library_function(const std::string& name, const Refs& arguments);
Ref call_library_method(const Ref& object, const std::string& name, const Refs& arguments);
Ref library_constant(const std::string& name);

/// Nothing for a type that is no number.
std::optional<bool> is_real_type(const std::string& name);
/// Whether its objects are lists of the template's first argument.
bool is_container(const std::string& name);
/// Whether its objects are taken as the list of their constructor's arguments.
bool is_plain_aggregate(const std::string& name);

}  // namespace ascsim::cpp
