// Another name for util/const_util.h.
#pragma once

#include "../../util/const_util.h"
