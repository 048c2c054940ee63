// Tests the values that the front end has marked as cut down on their way into a field of the API.
#pragma once

#include <llvm/IR/Module.h>

#include <string>

namespace ascsim {

/// The text for the __builtin_annotation that marks such a value.
std::string narrowing_note(bool from_signed, bool to_signed, const std::string& field);

/// Replaces each mark by a call of ascsim_value_narrowed, for when the value does not fit.
void check_narrowed_values(llvm::Module& module);

}  // namespace ascsim
