// Another name for toolchain/slog.h.
#pragma once

#include "toolchain/slog.h"
