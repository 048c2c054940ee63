// The high-level API: calls that are compositions of the basic API's instructions.
#pragma once

#include "ascsim/library/activation.h"
#include "ascsim/library/cumulative.h"
#include "ascsim/library/fill.h"
#include "ascsim/library/filter.h"
#include "ascsim/library/later_chips.h"
#include "ascsim/library/math.h"
#include "ascsim/library/norm.h"
#include "ascsim/library/quant.h"
#include "ascsim/library/reduce.h"
#include "ascsim/library/reshape.h"
#include "ascsim/library/softmax.h"
#include "ascsim/library/softmax_parts.h"
#include "ascsim/library/sort.h"
#include "ascsim/library/unused_tilings.h"
#include "ascsim/library/welford.h"
