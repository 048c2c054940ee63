// Another name for graph/types.h.
#pragma once

#include "types.h"
