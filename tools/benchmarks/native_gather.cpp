// The baseline for a SIMT gather: the same random table and places, and a plain loop.
#include <cstdint>
#include <cstdlib>
#include <random>
#include <vector>

int main(int /*argc*/, char** argv) {
    const auto count = static_cast<std::uint32_t>(std::strtoul(argv[1], nullptr, 10));
    std::minstd_rand random;
    std::vector<float> table(count);
    std::vector<std::uint32_t> places(count);
    std::vector<float> picked(count);
    for (float& value : table) value = static_cast<float>(random());
    for (std::uint32_t& place : places) place = static_cast<std::uint32_t>(random() % count);
    for (std::uint32_t i = 0; i < count; ++i) picked[i] = table[places[i]];
    return picked[count / 2] == table[places[count / 2]] ? 0 : 1;
}
