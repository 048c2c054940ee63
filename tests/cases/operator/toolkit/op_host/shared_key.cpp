// A function that another operator shares with this one. That operator has no kernel for the value that it is given.
#include "ascendc/host_api/tiling/template_argument.h"

ASCENDC_TPL_ARGS_DECL(Sibling, ASCENDC_TPL_BOOL_DECL(ON, 0));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(ON, 0)));

uint64_t SharedKey(bool on) { return GET_TPL_TILING_KEY(on); }
