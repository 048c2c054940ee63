// Another name for util/fp16.h.
#pragma once

#include "fp16.h"
