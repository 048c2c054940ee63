// Another name for util/shape_util.h.
#pragma once

#include "../../../util/shape_util.h"
