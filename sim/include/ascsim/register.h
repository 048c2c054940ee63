// Vector functions and the calls on registers. Each call records rows of models/ops/register.
#pragma once

#include "ascsim/register/access.h"
#include "ascsim/register/arithmetic.h"
#include "ascsim/register/builtins.h"
#include "ascsim/register/functions.h"
#include "ascsim/register/masks.h"
#include "ascsim/register/movement.h"
#include "ascsim/register/raw_calls.h"
#include "ascsim/register/raw_movement.h"
