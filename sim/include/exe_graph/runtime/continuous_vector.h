// Another name for exe_graph/runtime/runtime_attrs.h.
#pragma once

#include "runtime_attrs.h"
