// The high-level API: calls that are compositions of the basic API's instructions.
#pragma once

#include "ascsim/library/activation.h"
#include "ascsim/library/cumulative.h"
#include "ascsim/library/fill.h"
#include "ascsim/library/math.h"
#include "ascsim/library/reduce.h"
