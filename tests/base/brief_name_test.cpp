// Long names of templates, as reports show them.
#include "sim/base/brief_name.h"

#include "tests/support/catch.h"

namespace ascsim {

TEST_CASE("a long name loses its innermost template arguments", "[base]") {
    const std::string filler(120, 'x');
    CHECK(brief_name("add<Pair<half, 8>>") == "add<Pair<half, 8>>");
    CHECK(brief_name("Adapter<Gemm<Tile<" + filler + ">, half>, 2>") == "Adapter<Gemm<Tile<...>, half>, 2>");
    CHECK(brief_name("Adapter<" + filler + ">::run") == "Adapter<...>::run");
    CHECK(brief_name(filler) == filler);
}

}  // namespace ascsim
