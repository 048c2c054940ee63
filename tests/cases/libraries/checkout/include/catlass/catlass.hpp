// Our own header, at the place by which a checkout of CATLASS is known.
#pragma once

constexpr int kArchitecture = CATLASS_ARCH;
