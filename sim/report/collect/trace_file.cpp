#include "sim/report/collect/trace_file.h"

#include <fmt/compile.h>

#include "sim/report/json_string.h"
#include "sim/report/path_names.h"

namespace ascsim {
namespace {

constexpr std::size_t kFlushBytes = std::size_t{128} << 10;
/// Names are cut to this, so that an event always fits into the room after kFlushBytes, even with every byte escaped.
constexpr std::size_t kLongestName = 512;
constexpr std::size_t kLongestEvent = 16 * kLongestName;

std::string quoted_name(std::string_view name) { return json_string(name.substr(0, kLongestName)); }

/// Nanoseconds, written as microseconds.
struct Stamp {
    std::int64_t nanoseconds = 0;
};

}  // namespace
}  // namespace ascsim

template <>
struct fmt::formatter<ascsim::Stamp> {
    static constexpr auto parse(format_parse_context& context) { return context.begin(); }

    template <class Context>
    auto format(ascsim::Stamp stamp, Context& context) const {
        auto out = fmt::format_to(context.out(), FMT_COMPILE("{}"), stamp.nanoseconds / 1000);
        const std::int64_t rest = stamp.nanoseconds % 1000;
        *out++ = '.';
        for (const std::int64_t digit : {rest / 100, rest / 10 % 10, rest % 10})
            *out++ = static_cast<char>('0' + digit);
        return out;
    }
};

namespace ascsim {

TraceFile::TraceFile(const std::filesystem::path& path, int clock_mhz, SiteTable& sites)
    : file_(path), clock_mhz_(clock_mhz), sites_(sites), buffer_(kFlushBytes + kLongestEvent) {
    // MindStudio Insight looks for profilingType before the first bracket.
    file_.write(R"({"profilingType":"op","displayTimeUnit":"ns","traceEvents":[)");
}

template <class Format, class... Arguments>
void TraceFile::event(const Format& format, const Arguments&... arguments) {
    if (used_ >= kFlushBytes) flush();
    if (totals_.events++ > 0) buffer_[used_++] = ',';
    buffer_[used_++] = '\n';
    used_ = static_cast<std::size_t>(fmt::format_to(buffer_.data() + used_, format, arguments...) - buffer_.data());
}

void TraceFile::flush() {
    try {
        if (!failure_) file_.write({buffer_.data(), used_});
    } catch (const Error& error) {
        failure_ = error.diagnostic;
    }
    used_ = 0;
}

const std::string& TraceFile::code_of(SiteId site) {
    if (index_of(site) >= codes_.size()) codes_.resize(index_of(site) + 1);
    std::string& code = codes_[index_of(site)];
    if (code.empty()) code = quoted_name(stable_place(sites_.locate(site)));
    return code;
}

void TraceFile::name_process(int process, const std::string& name) {
    event(FMT_COMPILE(R"({{"ph":"M","name":"process_name","pid":{},"args":{{"name":{}}}}})"), process,
          quoted_name(name));
    event(FMT_COMPILE(R"({{"ph":"M","name":"process_sort_index","pid":{},"args":{{"sort_index":{}}}}})"), process,
          process);
}

void TraceFile::name_thread(Track track, const std::string& name) {
    event(FMT_COMPILE(R"({{"ph":"M","name":"thread_name","pid":{},"tid":{},"args":{{"name":{}}}}})"), track.process,
          track.thread, quoted_name(name));
    event(FMT_COMPILE(R"({{"ph":"M","name":"thread_sort_index","pid":{},"tid":{},"args":{{"sort_index":{}}}}})"),
          track.process, track.thread, track.thread);
}

void TraceFile::slice(const TraceSlice& slice) {
    std::string& name = names_[slice.name];
    if (name.empty()) name = quoted_name(slice.name);
    const std::string& code = code_of(slice.site);
    const std::int64_t start = nanoseconds(slice.start);
    const std::string bytes =
        slice.moved > Bytes(0) ? fmt::format(FMT_COMPILE(R"(,"bytes":{})"), slice.moved.value) : "";
    const std::string slot = slice.slot > 0 ? fmt::format(FMT_COMPILE(R"(,"buffer":{})"), slice.slot) : "";
    event(FMT_COMPILE(R"({{"ph":"X","cat":"{}","name":{},"pid":{},"tid":{},"ts":{},"dur":{},)"
                      R"("args":{{"code":{},"cycles":{}{}{}}}}})"),
          slice.category, *slice.name == 0 ? code : name, slice.track.process, slice.track.thread, Stamp{start},
          Stamp{nanoseconds(slice.end) - start}, code, (slice.end - slice.start).value, bytes, slot);
    ++totals_.slices;
}

void TraceFile::arrow(Anchor from, Anchor to) {
    const std::int64_t id = ++totals_.arrows;
    event(FMT_COMPILE(R"({{"ph":"s","cat":"flow","name":"flow","id":{},"pid":{},"tid":{},"ts":{}}})"), id,
          from.track.process, from.track.thread, Stamp{nanoseconds(from.start)});
    event(FMT_COMPILE(R"({{"ph":"f","bp":"e","cat":"flow","name":"flow","id":{},"pid":{},"tid":{},"ts":{}}})"), id,
          to.track.process, to.track.thread, Stamp{nanoseconds(to.start)});
}

void TraceFile::counter(int process, std::string_view name, std::string_view unit, Cycles time, std::int64_t value) {
    event(FMT_COMPILE(R"({{"ph":"C","name":"{}","pid":{},"ts":{},"args":{{"{}":{}}}}})"), name, process,
          Stamp{nanoseconds(time)}, unit, value);
}

TraceTotals TraceFile::close(std::optional<Cycles> cut_at) {
    if (cut_at) {
        event(FMT_COMPILE(R"({{"ph":"i","s":"g","name":"trace truncated: the cap on events was reached","ts":{}}})"),
              Stamp{nanoseconds(*cut_at)});
        totals_.cut_at_us = static_cast<double>(cut_at->value) / clock_mhz_;
    }
    flush();
    if (failure_) throw Error(*failure_);
    file_.write(fmt::format("\n],\"otherData\":{{\"ascsim\":\"{}\",\"clock_mhz\":{},\"truncated\":{}}}}}\n",
                            ASCSIM_VERSION, clock_mhz_, cut_at.has_value()));
    file_.commit();
    return totals_;
}

}  // namespace ascsim
