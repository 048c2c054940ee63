// Seeded families of kernels, and how a user would follow each rule's advice on them.
#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <regex>

#include "tests/advice/launches.h"

namespace ascsim::test {

using Settings = std::map<std::string, std::int64_t>;

/// The same numbers with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}
    std::int64_t from(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(engine_()) % (high - low + 1);
    }
    std::int64_t among(const std::vector<std::int64_t>& values) { return values[engine_() % values.size()]; }
    /// `value` once in `times`, and otherwise zero.
    std::int64_t seldom(std::int64_t times, std::int64_t value = 1) { return from(1, times) == 1 ? value : 0; }

private:
    std::mt19937 engine_;
};

/// A piece of advice, as its reader sees it.
struct Told {
    std::string message;
    std::vector<std::string> markers;

    bool says(const std::string& words) const { return message.find(words) != std::string::npos; }
    std::int64_t number_after(const std::string& words) const {
        REQUIRE(says(words + " "));
        return std::stoll(message.substr(message.find(words + " ") + words.size()));
    }
    /// A bit for each line that it names with a marker such as `queue 3`.
    std::int64_t marked_bits() const {
        std::int64_t bits = 0;
        for (const std::string& marker : markers) bits |= marker.empty() ? 0 : 1 << (marker.back() - '0');
        return bits;
    }
};

using Follower = std::function<void(Settings&, const Told&)>;

struct Family {
    std::string name;
    std::string entry;
    std::function<Settings(Dice&)> draw;
    /// By rule: those whose advice the entry's arguments can express.
    std::map<std::string, Follower> followers;
};

inline Follower setting(const std::string& name, std::int64_t value) {
    return [=](Settings& kernel, const Told&) { kernel[name] = value; };
}

inline void enlarge_tiles(Settings& kernel, const Told& told) {
    kernel["tile"] *= told.number_after("Make the tiles");
    if (!told.says("keep their size") && kernel["room"] > 0) kernel["room"] = std::max(kernel["room"], kernel["tile"]);
    if (told.says("last tile") && kernel["unit"] == 0) kernel["unit"] = 16;
}

inline void double_queues(Settings& kernel, const Told& told) {
    kernel["doubled"] |= told.says("for each queue") ? 127 : told.marked_bits();
    if (told.says("halve the tile")) kernel["tile"] = kernel["tile"] / 32 * 16;
    if (told.says("halve the tile") || told.says("halve the length")) kernel["room"] /= 2;
}

inline std::map<std::string, Follower> stream_followers() {
    return {{"larger-copies", enlarge_tiles},
            {"larger-tiles", enlarge_tiles},
            {"double-buffer", double_queues},
            {"more-cores", [](Settings& kernel, const Told& told) {
                 kernel["blocks"] = told.number_after("Launch");
                 kernel["extra"] = 0;
                 if (told.says("not divide evenly") && kernel["unit"] == 0) kernel["unit"] = kernel["tile"];
             }}};
}

/// `most` limits the bytes of a tile.
inline Settings draw_stream(Dice& dice, std::int64_t least, std::int64_t most, std::int64_t doubled) {
    Settings kernel{{"wide", dice.from(0, 1)},
                    {"inputs", dice.among({1, 1, 2, 2, 3, 4, 5, 6})},
                    {"work", dice.from(0, 3)},
                    {"rounds", dice.among({0, 1, 2, 4, 12})},
                    {"blocks", dice.among({1, 1, 2, 3, 4, 8})},
                    {"unit", dice.among({0, 256})},
                    {"lag", dice.seldom(8, 2) * (doubled == 0 ? 1 : 0)},
                    {"fills", 1}};
    if (doubled != 0) kernel["inputs"] = std::min<std::int64_t>(kernel["inputs"], 4);
    kernel["doubled"] = doubled;
    const std::int64_t size = kernel["wide"] == 1 ? 4 : 2;
    const std::int64_t buffers = (kernel["inputs"] + 1) * (doubled != 0 ? 2 : 1) + 1;
    const std::int64_t room = std::min<std::int64_t>(192 * 1024 / buffers, 255 * 256) / 1024;
    kernel["tile"] = std::min(dice.from(least / 1024 + 1, most / 1024) * 1024, room * 1024) / size;
    if (most <= 1024) kernel["tile"] = dice.among({256, 512, 1024}) / size;
    kernel["room"] = dice.seldom(4, room * 1024 / size);
    kernel["length"] = kernel["tile"] * kernel["blocks"] * dice.from(2 + 2 * kernel["lag"], most > 16384 ? 12 : 48);
    if (kernel["unit"] > 0) kernel["length"] = (kernel["length"] / 256 + dice.from(1, 8)) * 256;
    return kernel;
}

inline Settings draw_phased(Dice& dice) {
    Settings kernel{{"blocks", dice.among({1, 2, 2, 3, 4, 6, 8})},
                    {"tile", dice.among({512, 1024, 2048, 4096})},
                    {"buffers", dice.from(1, 2)},
                    {"rounds", dice.among({1, 4, 16})},
                    {"exact", dice.from(0, 1)},
                    {"meets", dice.from(0, 1)},
                    {"table", dice.seldom(3) * dice.from(2, 12)},
                    {"fills", 1}};
    kernel["tiles"] = kernel["blocks"] * dice.from(2, 40) + (kernel["exact"] == 1 ? 0 : dice.from(0, 5));
    // With one block, nothing shows which work only the first block would do.
    if (kernel["blocks"] == 1) kernel["table"] = 0;
    if (kernel["blocks"] > 1) kernel["alone"] = dice.seldom(2) * dice.from(1, kernel["tiles"] / 2);
    if (kernel["meets"] == 1) kernel["gathers"] = dice.from(0, 1);
    if (kernel["meets"] == 1) kernel["later"] = dice.seldom(2, kernel["tiles"]);
    kernel["table"] = std::min(kernel["table"], kernel["tiles"]);
    kernel["length"] = kernel["tiles"] * kernel["tile"];
    return kernel;
}

inline Settings draw_fenced(Dice& dice) {
    Settings kernel{{"blocks", dice.among({1, 2, 4})},
                    {"tile", 256 * dice.from(1, 32)},
                    {"sides", dice.from(1, 2)},
                    {"rounds", dice.from(0, 3)},
                    {"auto_sync", dice.from(0, 1)},
                    {"shape", dice.among({0, 2, 4, 8, 16}) + dice.from(0, 1)},
                    {"barriers", 31}};
    kernel["length"] = kernel["tile"] * kernel["blocks"] * dice.from(3, 24);
    return kernel;
}

inline void replace_barriers(Settings& kernel, const Told& told) {
    kernel["barriers"] &= ~told.marked_bits();
    std::int64_t bit = 1;
    for (const char* order : {"MTE2_V", "V_MTE3", "V_MTE2", "MTE3_V", "MTE3_MTE2", "PIPE_MTE3", "PIPE_V"}) {
        if (told.says(order)) kernel["orders"] |= bit;
        bit *= 2;
    }
}

inline Settings draw_rows(Dice& dice, bool strided) {
    Settings kernel{{"blocks", dice.among({1, 2, 4, 8})},
                    {"width", strided ? 128 * dice.from(1, 4) : 16 * dice.from(1, 16)},
                    {"height", 4 * dice.from(2, 16)},
                    {"strided", strided ? 1 : 0}};
    kernel["pitch"] = kernel["width"] + (strided ? dice.from(129, 400) : 16 * dice.from(0, 16));
    kernel["count"] = kernel["height"] * kernel["blocks"] * dice.from(2, 8);
    kernel["length"] = kernel["count"] * (kernel["pitch"] + 256);
    return kernel;
}

inline std::vector<Family> stream_families() {
    return {
        {"small tiles", "stream", [](Dice& dice) { return draw_stream(dice, 0, 1024, dice.seldom(2, 127)); },
         stream_followers()},
        {"middling tiles", "stream", [](Dice& dice) { return draw_stream(dice, 1024, 12288, dice.seldom(3, 127)); },
         stream_followers()},
        {"large tiles", "stream", [](Dice& dice) { return draw_stream(dice, 12288, 65536, 0); }, stream_followers()},
        {"longer than the record", "stream",
         [](Dice& dice) {
             Settings kernel = draw_stream(dice, 0, 1024, dice.seldom(2, 127));
             kernel["blocks"] = dice.among({1, 4, 16, 48});
             kernel["length"] =
                 kernel["tile"] * kernel["blocks"] * (dice.from(2000, 5000) / kernel["inputs"] / kernel["blocks"]);
             kernel["length"] -= kernel["unit"] > 0 ? kernel["length"] % kernel["unit"] : 0;
             return kernel;
         },
         stream_followers()},
        {"scalar loops",
         "stream",
         [](Dice& dice) {
             Settings kernel = draw_stream(dice, 0, 1024, dice.seldom(2, 127));
             kernel["work"] = 4;
             kernel["rounds"] = 1;
             return kernel;
         },
         {{"vectorise", setting("work", 0)}}},
        {"ragged tiles",
         "stream",
         [](Dice& dice) {
             Settings kernel = draw_stream(dice, 0, 4096, dice.seldom(2, 127));
             kernel["tile"] += 16 * dice.from(1, 7);
             kernel["work"] %= 3;
             kernel["lag"] = kernel["room"] = 0;
             kernel["unit"] = 16;
             return kernel;
         },
         {{"align-gm",
           [](Settings& kernel, const Told& told) {
               kernel["tile"] = told.number_after("so that it moves") / (kernel["wide"] == 1 ? 4 : 2);
               kernel["unit"] = kernel["wide"] == 1 ? 128 : 256;
           }}}},
        {"uneven blocks",
         "stream",
         [](Dice& dice) {
             Settings kernel = draw_stream(dice, 0, 8192, dice.seldom(2, 127));
             kernel["blocks"] = dice.among({2, 3, 4, 8, 16, 40});
             kernel["unit"] = kernel["tile"];
             kernel["lag"] = 0;
             kernel["extra"] = kernel["tile"] * dice.from(1, 24);
             kernel["length"] = kernel["extra"] + kernel["tile"] * dice.from(kernel["blocks"], 6 * kernel["blocks"]);
             return kernel;
         },
         {{"balance-cores", setting("extra", 0)}}},
    };
}

inline std::vector<Family> memory_families() {
    return {
        {"row by row",
         "rows",
         [](Dice& dice) { return draw_rows(dice, false); },
         {{"strided-copy", setting("strided", 1)}}},
        {"ragged rows",
         "rows",
         [](Dice& dice) { return draw_rows(dice, true); },
         {{"align-gm",
           [](Settings& kernel, const Told& told) { kernel["pitch"] = told.number_after("each row to") / 2; }}}},
        {"more than L2",
         "queued",
         [](Dice& dice) {
             Settings kernel{{"blocks", dice.from(24, 48)}, {"tile", 1024 * dice.from(2, 8)}, {"buffers", 2}};
             kernel["length"] = kernel["tile"] * kernel["blocks"] * dice.from(6, 10);
             kernel["l2"] = kernel["length"] / 256 * dice.from(2, 5) * 256;
             return kernel;
         },
         {{"bypass-l2", setting("bypass", 1)}}},
        {"several passes",
         "rereads",
         [](Dice& dice) {
             Settings kernel{
                 {"blocks", dice.from(24, 48)}, {"tile", 1024 * dice.from(2, 8)}, {"passes", dice.from(2, 5)}};
             kernel["length"] = kernel["tile"] * kernel["blocks"] * 8;
             kernel["l2"] = kernel["length"] / 512 * dice.from(2, 3) * 256;
             return kernel;
         },
         {{"block-for-l2", setting("parts", 4)}}},
        {"one table for all",
         "rereads",
         [](Dice& dice) {
             Settings kernel{{"blocks", dice.from(24, 48)}, {"tile", 2048 * dice.from(3, 8)}, {"shared", 1}};
             kernel["length"] = kernel["tile"] * (kernel["blocks"] + dice.from(0, 8));
             return kernel;
         },
         {{"stagger-reads",
           [](Settings& kernel, const Told& told) {
               kernel["stagger"] = told.says("* GetBlockIdx") ? told.number_after("(i +") : 1;
           }}}},
    };
}

inline void leave_gaps(Settings& kernel, const Told& told) {
    const std::regex gap("leave (\\d+) bytes free before the buffer that is now at UB address (\\d+)");
    for (std::sregex_iterator each(told.message.begin(), told.message.end(), gap), end; each != end; ++each) {
        const bool before_y = std::stoll((*each)[2]) == kernel["tile"] * 2 * kernel["buffers"];
        kernel[before_y ? "y_gap" : "z_gap"] = std::stoll((*each)[1]);
    }
}

inline std::vector<Family> families() {
    std::vector<Family> all{
        {"full barriers", "fenced", draw_fenced, {{"needless-barrier", replace_barriers}}},
        {"phases",
         "phased",
         draw_phased,
         {{"more-cores",
           [](Settings& kernel, const Told& told) {
               kernel["blocks"] = told.number_after("Launch");
               if (told.says("not divide evenly")) kernel["exact"] = 0;
           }}}},
        {"uneven phases",
         "phased",
         [](Dice& dice) {
             Settings kernel = draw_phased(dice);
             kernel["exact"] = 0;
             kernel["meets"] = 1;
             kernel["extra"] = dice.from(0, kernel["tiles"] / 2);
             return kernel;
         },
         {{"balance-cores", setting("extra", 0)}}},
        {"busy banks",
         "queued",
         [](Dice& dice) {
             Settings kernel{{"blocks", dice.from(1, 4)},
                             {"tile", 1024 * dice.from(2, 12)},
                             {"buffers", dice.from(1, 2)},
                             {"rounds", dice.from(4, 32)}};
             kernel["length"] = kernel["tile"] * kernel["blocks"] * dice.from(2, 8);
             return kernel;
         },
         {{"bank-conflict", leave_gaps}, {"double-buffer", setting("buffers", 2)}}},
        {"columns",
         "columns",
         [](Dice& dice) {
             return Settings{{"blocks", 1}, {"stride", 8 * dice.from(1, 8)}, {"rounds", dice.from(8, 128)}};
         },
         {{"bank-conflict",
           [](Settings& kernel, const Told& told) { kernel["stride"] = told.number_after("stride is"); }}}},
        {"flags by hand",
         "flagged",
         [](Dice& dice) {
             Settings kernel{{"blocks", dice.from(1, 8)}, {"tile", 256 * dice.from(1, 64)}};
             kernel["length"] = kernel["tile"] * kernel["blocks"] * dice.from(2, 16);
             return kernel;
         },
         {{"double-buffer", setting("buffers", 2)}}},
        {"two functions",
         "in_registers",
         [](Dice& dice) {
             return Settings{
                 {"blocks", 1}, {"wide", 1}, {"length", 512 * dice.from(1, 32)}, {"rounds", dice.from(8, 64)}};
         },
         {{"fuse-functions", setting("fused", 1)}}},
        {"a running sum",
         "in_registers",
         [](Dice& dice) {
             return Settings{{"blocks", 1},
                             {"wide", 1},
                             {"length", 512 * dice.from(8, 32)},
                             {"rounds", dice.from(8, 64)},
                             {"sums", 1}};
         },
         {{"dual-issue",
           [](Settings& kernel, const Told& told) { kernel["sums"] = told.number_after("Unroll the loop"); }}}},
    };
    for (const std::vector<Family>& more : {stream_families(), memory_families()})
        all.insert(all.end(), more.begin(), more.end());
    return all;
}

}  // namespace ascsim::test
