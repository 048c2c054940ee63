add_modules_sources(OPTYPE pick DEPENDENCIES helpers TILING_DIR arch22)
