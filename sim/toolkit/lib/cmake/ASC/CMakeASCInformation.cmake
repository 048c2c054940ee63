# The build rules of the language ASC. An object or a static library is a list of sources and options, which the link gets.
set(CMAKE_ASC_OUTPUT_EXTENSION .o)
set(CMAKE_INCLUDE_FLAG_ASC -I)
set(ascsim_cc "<CMAKE_ASC_COMPILER> cc --")
set(CMAKE_ASC_COMPILE_OBJECT "${ascsim_cc} -c -o <OBJECT> --npu-arch=${CMAKE_ASC_ARCHITECTURES} \
--run-mode=${CMAKE_ASC_RUN_MODE} <DEFINES> <INCLUDES> <FLAGS> <SOURCE>")
set(CMAKE_ASC_CREATE_STATIC_LIBRARY "${ascsim_cc} -lib -o <TARGET> <OBJECTS>")
set(CMAKE_ASC_CREATE_SHARED_LIBRARY "${ascsim_cc} -shared -o <TARGET> <OBJECTS> <LINK_LIBRARIES>")
set(CMAKE_ASC_CREATE_SHARED_MODULE "${CMAKE_ASC_CREATE_SHARED_LIBRARY}")
set(CMAKE_ASC_LINK_EXECUTABLE "${ascsim_cc} -o <TARGET> <OBJECTS> <LINK_LIBRARIES>")
set(CMAKE_ASC_INFORMATION_LOADED 1)
