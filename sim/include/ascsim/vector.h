// The vector unit's API. Each call issues rows of the instruction set in models/ops/vector, which judge its types.
#pragma once

#include "ascsim/vector/arithmetic.h"
#include "ascsim/vector/builtin_math.h"
#include "ascsim/vector/conversion.h"
#include "ascsim/vector/expressions.h"
#include "ascsim/vector/indexing.h"
#include "ascsim/vector/limits.h"
#include "ascsim/vector/masks.h"
#include "ascsim/vector/movement.h"
#include "ascsim/vector/other_chips.h"
#include "ascsim/vector/reduction.h"
#include "ascsim/vector/scalar.h"
#include "ascsim/vector/selection.h"
#include "ascsim/vector/sorting.h"
