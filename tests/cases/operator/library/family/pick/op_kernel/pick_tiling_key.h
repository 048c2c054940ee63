// The kernel's template parameters and its tiling data.
#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

struct PickTiling {
    int number;
};

ASCENDC_TPL_ARGS_DECL(Pick, ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT, C_DT_FLOAT16, ASCENDC_TPL_INPUT(0)),
                      ASCENDC_TPL_UINT_DECL(LEVEL, ASCENDC_TPL_4_BW, ASCENDC_TPL_UI_MIX, 1, 1, 3, 20, 10),
                      ASCENDC_TPL_BOOL_DECL(HIGH, 0, 1));

// The vendor's tools read this list as text, so shipped operators leave out commas.
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT16)
                                         ASCENDC_TPL_UINT_SEL(LEVEL, ASCENDC_TPL_UI_LIST, 1, 10),
                                     ASCENDC_TPL_BOOL_SEL(HIGH, 0, 1)),
                ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT),
                                     ASCENDC_TPL_UINT_SEL(LEVEL, ASCENDC_TPL_UI_RANGE, 1, 2, 3),
                                     ASCENDC_TPL_BOOL_SEL(HIGH, 0), ASCENDC_TPL_TILING_STRUCT_SEL(PickTiling)));
