// Host code that holds a struct of atvoss. It is not linted, since ascsim supplies its header.
#include <cstdio>

#include "op_common/atvoss/reduce/reduce_tiling.h"

int main() { std::printf("pattern %u\n", Ops::Base::ReduceTilingKey().patternID); }
