// From the objects of a C++ test to the parts of a case.
#pragma once

#include <string>
#include <vector>

#include "sim/shipped/cpp/object.h"
#include "sim/shipped/stated_case.h"

namespace ascsim {

/// Null unless all of it is known.
Value value_of_object(const cpp::Object& object);

/// An enumerator's name. Empty for anything else.
std::string word_of(const cpp::Object& object);

/// Gives the tensor, whose dtype is set, the values of host data, as far as they are known and mean something.
void take_host_data(const cpp::Object& data, StatedTensor& tensor);

}  // namespace ascsim
