// How a waveform of ours starts, which tells it from anyone else's.
#pragma once

#include <string_view>

namespace ascsim {

constexpr std::string_view kWaveformMark = "$version ascsim ";

}  // namespace ascsim
