// The kernel's one template parameter.
#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

ASCENDC_TPL_ARGS_DECL(Toolkit, ASCENDC_TPL_BOOL_DECL(ON, 0, 1));
// The host build does not compile the selection, so a name that nothing declares does no harm.
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(ON, 1, NEVER_DECLARED)));
