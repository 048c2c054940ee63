// The attributes of an operator whose OpDef declares none, from the OP_ATTR with which its own interface launches it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/host/operator/process/host_reply.h"

namespace ascsim {

/// They have the names of the interface's variables. Empty if there are none, or if the type of one is not known.
std::vector<AttributeOutline> undeclared_attributes(const std::filesystem::path& project, const std::string& type);

}  // namespace ascsim
