// The containers that hold the sets of flags.
#include <vector>

#include "models/core/flag_table.h"
#include "models/core/mailbox.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

TEST_CASE("a mailbox gives its items back in order, however many it holds", "[pipes]") {
    Mailbox<int> mailbox;
    for (const int item : {1, 2, 3}) mailbox.push() = item;
    mailbox.pop();
    mailbox.push() = 4;

    std::vector<int> seen;
    mailbox.for_each([&](int item) { seen.push_back(item); });
    CHECK(seen == std::vector{2, 3, 4});
    for (seen.clear(); !mailbox.empty(); mailbox.pop()) seen.push_back(mailbox.front());
    CHECK(seen == std::vector{2, 3, 4});
}

TEST_CASE("a cleared mailbox has forgotten the items behind its first", "[pipes]") {
    Mailbox<int> mailbox;
    for (const int item : {1, 2}) mailbox.push() = item;
    mailbox.clear();
    for (const int item : {3, 4}) mailbox.push() = item;
    mailbox.pop();
    CHECK(mailbox.front() == 4);
}

TEST_CASE("a flag table keeps the directions and the ids apart", "[pipes]") {
    const std::vector<Flag> flags{
        {Pipe::Mte2, Pipe::Vector, 0}, {Pipe::Mte2, Pipe::Vector, Flag::kInternalId}, {Pipe::Vector, Pipe::Mte2, 0}};
    FlagTable<int> table;
    for (const Flag flag : flags) ++table[flag];

    std::vector<Flag> raised_once;
    table.for_each([&](Flag flag, int value) {
        if (value == 1) raised_once.push_back(flag);
    });
    CHECK(raised_once == flags);
}

}  // namespace
}  // namespace ascsim::test
