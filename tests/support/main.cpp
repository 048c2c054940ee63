// The test program's main(), alone in a file because Catch2 2's runner is slow to compile.
#if ASCSIM_CATCH_MAJOR >= 3
#include <catch2/catch_session.hpp>

int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
#else
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
#endif
