// Another name for util/fp16.h.
#pragma once

#include "../../util/fp16.h"
