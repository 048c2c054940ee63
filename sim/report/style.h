// How text for people looks: colour on a terminal, aligned tables, and the spelling of quantities.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "models/isa/units.h"

namespace ascsim {

enum class Colour : std::uint8_t { Bold, Dim, Red, Green, Yellow, Blue, Magenta, Cyan };

struct Style {
    bool colour = false;
    int width = 100;

    std::string paint(Colour which, std::string_view text) const;
};

/// Colour only on a terminal, and never with NO_COLOR set or TERM=dumb.
Style style_for(std::FILE* stream);

/// Lines up rows of cells, two spaces apart. `alignment` has an 'l' or an 'r' for each column.
std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment,
                  std::string_view indent = "  ");

/// Breaks a paragraph at spaces to fit the width. Every line starts with the indent and ends with a newline.
std::string wrapped(std::string_view text, std::string_view indent, int width);

/// The text with a question mark for each control character but newline and tab, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// The first few, printable, and how many more there are.
std::string some_names(std::vector<std::string> names);

/// In quotes, if a shell needs them.
std::string shell_word(const std::string& word);

/// 16,384
std::string grouped(std::int64_t number);
/// 1 core, 8 cores
std::string counted(std::int64_t number, std::string_view noun);
/// 0.123 us, 12.30 us, 1234.5 us
std::string time_text(double microseconds);
/// 12.3%
std::string percent_text(double share);

}  // namespace ascsim
