// Another name for exe_graph/runtime/tiling_context.h.
#pragma once

#include "../exe_graph/runtime/tiling_context.h"
