// Another name for exe_graph/runtime/infer_shape_context.h.
#pragma once

#include "infer_shape_context.h"
