// How alike the names are that an aclnn interface and an OpDef give to one thing, such as `selfRef` and `x`.
#pragma once

#include <string>

namespace ascsim {

enum class Likeness { None, Part, Synonym, Same };

Likeness likeness_of(const std::string& first, const std::string& second);

}  // namespace ascsim
