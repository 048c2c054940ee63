// It is compiled only because the tiling function turns out to call it.
#include "helpers.h"

namespace helpers {
int Twice(int value) { return 2 * value; }
}  // namespace helpers
