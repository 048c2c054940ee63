// The events of a Chrome trace, written as they come.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "models/isa/units.h"
#include "sim/base/files.h"
#include "sim/base/sites.h"
#include "sim/report/result.h"

namespace ascsim {

struct Track {
    int process = 0;
    int thread = 0;
};

struct TraceSlice {
    Track track;
    std::string_view category;
    /// The text must outlive the trace.
    const char* name = "";
    SiteId site = SiteId::None;
    Cycles start;
    Cycles end;
    /// Left out if zero.
    Bytes moved;
    /// As Slice::slot. Left out if zero.
    int slot = 0;
};

/// Where an arrow starts or ends: Perfetto ties it to the slice that is open there.
struct Anchor {
    Track track;
    Cycles start;
};

class TraceFile {
public:
    TraceFile(const std::filesystem::path& path, int clock_mhz, SiteTable& sites);

    /// Perfetto keeps whole nanoseconds. Rounding both ends of each slice keeps neighbours from overlapping.
    std::int64_t nanoseconds(Cycles time) const { return (time.value * 1000 + clock_mhz_ / 2) / clock_mhz_; }

    void name_process(int process, const std::string& name);
    void name_thread(Track track, const std::string& name);
    void slice(const TraceSlice& slice);
    /// Both slices must have been written.
    void arrow(Anchor from, Anchor to);
    void counter(int process, std::string_view name, std::string_view unit, Cycles time, std::int64_t value);

    const TraceTotals& totals() const { return totals_; }
    /// Gives the file its name. Throws the first error that writing met.
    TraceTotals close(std::optional<Cycles> cut_at);

private:
    template <class Format, class... Arguments>
    void event(const Format& format, const Arguments&... arguments);
    void flush();
    const std::string& code_of(SiteId site);

    AtomicFile file_;
    int clock_mhz_;
    SiteTable& sites_;
    std::vector<char> buffer_;
    std::size_t used_ = 0;
    /// As JSON strings, by site and by address.
    std::vector<std::string> codes_;
    std::unordered_map<const char*, std::string> names_;
    TraceTotals totals_;
    /// Kept for close(), since a listener must not throw into the chip.
    std::optional<Diagnostic> failure_;
};

}  // namespace ascsim
