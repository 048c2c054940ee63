// The basic API of the cube: loads into L0A and L0B, Mmad, and the ways out of L0C.
#pragma once

#include "ascsim/cube/builtins.h"
#include "ascsim/cube/copies_of_950.h"
#include "ascsim/cube/fixpipe.h"
#include "ascsim/cube/fixpipe_of_950.h"
#include "ascsim/cube/inner_calls.h"
#include "ascsim/cube/load_2d.h"
#include "ascsim/cube/load_3d.h"
#include "ascsim/cube/mmad.h"
#include "ascsim/cube/other_chips.h"
#include "ascsim/cube/result_copy.h"

#ifdef ASCSIM_VECTOR_FUNCTIONS
#include "ascsim/cube/packed_params.h"
#endif
