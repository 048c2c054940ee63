// Sums up an OpDef for `ascsim init`.
#pragma once

#include "sim/host/operator/operator_def.h"
#include "sim/host/operator/process/host_reply.h"

namespace ascsim {

OperatorOutline outline_of(const Operator& op);

/// With the private ones, which come last.
std::vector<AttributeOutline> attribute_outlines(const Operator& op);
AttributeOutline attribute_outline(const AttributeDef& attribute);

}  // namespace ascsim
