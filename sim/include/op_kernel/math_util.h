// Another name for ascsim/base_math.h.
#pragma once

#include "../ascsim/base_math.h"
