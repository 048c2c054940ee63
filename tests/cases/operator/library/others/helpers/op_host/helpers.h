// Host code finds this through DEPENDENCIES.
#pragma once

namespace helpers {
int Twice(int value);
}
