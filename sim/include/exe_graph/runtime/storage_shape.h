// Another name for exe_graph/runtime/shape.h.
#pragma once

#include "shape.h"
