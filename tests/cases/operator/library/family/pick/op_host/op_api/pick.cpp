// A launch does not need this file, whose header exists nowhere.
#include "TilingOfAnotherWorld.h"
