// A selection of kernels that depends on a macro which only the kernel has.
#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

ASCENDC_TPL_ARGS_DECL(Blocks, ASCENDC_TPL_UINT_DECL(WAY, 2, ASCENDC_TPL_UI_LIST, 1, 2));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(WAY, ASCENDC_TPL_UI_LIST, 1)),
#ifdef ORIG_DTYPE_X
                ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(WAY, ASCENDC_TPL_UI_LIST, 2)),
#endif
);
