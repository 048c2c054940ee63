#include "sim/checks/uninitialised/output_uninit.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "sim/checks/uninitialised/undefined_causes.h"

namespace ascsim {
namespace {

/// Runs of bytes, given in rising order: how much they hold, and whether they repeat.
class Gaps {
public:
    void add(Range run) {
        if (count_ > 0) run.begin = std::max(run.begin, last_.end);
        if (run.empty()) return;
        total_ += run.size();
        if (count_ > 0 && run.begin == last_.end) {
            last_.end = run.end;
            if (count_ == 1) first_ = last_;
            return;
        }
        if (count_ == 0) first_ = run;
        if (count_ == 1) period_ = run.begin - first_.begin;
        if (count_ > 1 && run.begin - last_.begin != period_) ++off_beat_;
        last_ = run;
        ++count_;
    }

    bool empty() const { return count_ == 0; }
    bool cover(const Output& output) const { return total_ == output.range.size(); }

    /// `8 of the 64 elements of 'z'`
    std::string amount(const Output& output, DType dtype) const {
        return fmt::format("{} of the {} {} of '{}'", elements(total_, dtype), elements(output.range.size(), dtype),
                           dtype == DType::None ? "bytes" : "elements", output.name);
    }

    /// `elements 8 to 11, and again every 12 elements`
    std::string pattern(const Output& output, DType dtype) const {
        const char* unit = dtype == DType::None ? "byte" : "element";
        const std::int64_t first = (first_.begin - output.range.begin).value * 8 / bits_of(dtype);
        const std::int64_t last = elements(first_.end - output.range.begin, dtype) - 1;
        std::string text =
            first == last ? fmt::format("{} {}", unit, first) : fmt::format("{}s {} to {}", unit, first, last);
        if (count_ == 1) return text;
        if (off_beat_ * 2 > count_) return fmt::format("{}, the first of {} runs", text, count_);
        return fmt::format("{}, and {} every {} {}s ({} runs)", text, off_beat_ == 0 ? "again" : "mostly again",
                           elements(period_, dtype), unit, count_);
    }

private:
    static std::int64_t elements(Bytes bytes, DType dtype) { return divide_up(bytes.value * 8, bits_of(dtype)); }

    Range first_;
    Range last_;
    Bytes total_;
    Bytes period_;
    std::int64_t count_ = 0;
    /// Runs that do not follow their predecessor at the period.
    std::int64_t off_beat_ = 0;
};

struct StoredUninit {
    UninitMark mark;
    Gaps gaps;
};

void explain_never_written(const CheckContext& context, const UninitMark& mark, Diagnostic& diagnostic) {
    const UninitOrigin& origin = *mark.origin;
    const std::string reader = origin.reader.site == mark.site
                                   ? "It"
                                   : fmt::format("{} at {}", context.call_at(origin.reader.site),
                                                 context.line_of(origin.reader.site, mark.site));
    diagnostic.message += fmt::format(". {} reads {} bytes, of which {} had been written; {} had not", reader,
                                      origin.read.value, origin.valid.value, origin.bytes);
    diagnostic.hint = "write every element that is stored, or store only those that were written";
    if (origin.valid == Bytes{0} && context.kind_at(origin.reader.site) == CallKind::MultiplyByZero)
        diagnostic.hint = "to clear a buffer, use Duplicate: the buffer may hold a NaN, and NaN times zero is NaN";
    if (!origin.rest) return;

    const PartialWrite& rest = *origin.rest;
    std::string extent = fmt::format("{} bytes", rest.bytes.value);
    if (rest.repeats > 1 && rest.bytes >= Bytes(kBlockBytes)) extent += fmt::format(" in {} repeats", rest.repeats);
    if (rest.one_place) {
        extent += ", all to the same address";
        diagnostic.hint = "the destination's repeat stride is 0; its field has 8 bits, so 256 becomes 0";
    } else if (rest.repeats > 1 && rest.bytes.value >= rest.repeats &&
               (origin.read - origin.valid).value % (256 * (rest.bytes.value / rest.repeats)) == 0) {
        diagnostic.hint =
            "a multiple of 256 repeats is missing, and a repeat count has only 8 bits: use the form that takes an "
            "element count, or split the call";
    }
    diagnostic.message +=
        fmt::format(". {} at {} wrote {}", context.call_at(rest.site), context.line_of(rest.site, mark.site), extent);
    diagnostic.locations.push_back(context.sites.locate(rest.site, "this wrote " + extent));
}

void explain_origin(const CheckContext& context, const UninitMark& mark, Diagnostic& diagnostic) {
    const UninitOrigin& origin = *mark.origin;
    if (origin.reader.site != mark.site)
        diagnostic.locations.push_back(
            context.sites.locate(origin.reader.site, "the uninitialised bytes are first read here"));
    if (origin.kind == UninitOrigin::Kind::NeverWritten) {
        explain_never_written(context, mark, diagnostic);
    } else if (origin.kind == UninitOrigin::Kind::Register) {
        diagnostic.message += fmt::format(". {} at {} {}", context.call_at(origin.reader.site),
                                          context.line_of(origin.reader.site, mark.site), origin.deed);
        diagnostic.hint = origin.hint;
    } else if (origin.kind == UninitOrigin::Kind::AtomicOnUninit) {
        diagnostic.message +=
            ". An atomic write combines its value with the contents of GM, which are uninitialised there";
        diagnostic.hint = "clear the tensor first; if the caller clears it, give it `init: zeros`";
    } else {
        diagnostic.message +=
            fmt::format(". {} at {} leaves those bytes undefined", context.call_at(origin.reader.site),
                        context.line_of(origin.reader.site, mark.site));
        if (context.kind_at(origin.reader.site) == CallKind::PaddedCopy)
            diagnostic.hint = "the value of padding is undefined unless isPad is set";
    }
}

Diagnostic describe_stored(const CheckContext& context, const Output& output, const StoredUninit& uninit) {
    const UninitMark& mark = uninit.mark;
    const DType dtype = output.dtype == DType::None ? mark.dtype : output.dtype;
    if (mark.origin->undefined) {
        return describe_undefined(context, mark.site, *mark.origin->undefined,
                                  fmt::format("and a different value there changes {}: {}",
                                              uninit.gaps.amount(output, dtype), uninit.gaps.pattern(output, dtype)));
    }
    Diagnostic diagnostic{Code::UninitReachesGm,
                          fmt::format("{} {} {}: {}", context.call_at(mark.site),
                                      mark.through_scalar ? "loads an uninitialised value, which changes"
                                                          : "leaves uninitialised values in",
                                      uninit.gaps.amount(output, dtype), uninit.gaps.pattern(output, dtype)),
                          {},
                          {context.sites.locate(mark.site)}};
    explain_origin(context, mark, diagnostic);
    return diagnostic;
}

/// A read that overtakes its write, or leaves its buffer, finds uninitialised data, and that is the better thing to be
/// told.
bool has_known_cause(const CheckContext& context, const Bounds& bounds, const UninitOrigin& origin) {
    if (origin.undefined) return false;
    return bounds.has_error_at(origin.reader.site) ||
           std::ranges::any_of(context.findings.all(), [&](const Diagnostic& each) {
               return each.severity == Severity::Error &&
                      (each.code == Code::Race || each.code == Code::GmRace || each.code == Code::CacheLineShared ||
                       each.code == Code::ThreadRace);
           });
}

/// A trial finds the bytes that change, which may be only some of an element's.
Range whole_elements(const Output& output, Range part) {
    const std::int64_t size = std::max<std::int64_t>(size_of(output.dtype).value, 1);
    const Address base = output.range.begin;
    return {base + Bytes((part.begin - base).value / size * size),
            base + Bytes(round_up((part.end - base).value, size))};
}

bool may_be_intended(const Output& output, const Gaps& unwritten) {
    return output.coverage == Coverage::AnyPart ||
           (output.coverage == Coverage::AllOrNothing && unwritten.cover(output));
}

Diagnostic describe_unwritten(const Output& output, const Gaps& gaps) {
    Diagnostic diagnostic{
        Code::OutputNotWritten,
        fmt::format("{} were never written: {}", gaps.amount(output, output.dtype), gaps.pattern(output, output.dtype)),
        "check that the tiling covers the remainder",
        {output.place}};
    if (may_be_intended(output, gaps)) {
        diagnostic.hint =
            "ascsim cannot tell whether the kernel should write all of this output for these arguments; if it should, "
            "this is a bug";
    } else if (output.dtype != DType::None) {
        diagnostic.hint += "; if the kernel is meant to write only a part, give the tensor an `init`";
    }
    return diagnostic;
}

}  // namespace

bool follows_bad_call(const CheckContext& context) {
    return std::ranges::any_of(context.findings.all(), [](const Diagnostic& each) {
        return each.severity == Severity::Error && (each.code == Code::BadParameter || each.code == Code::Misaligned);
    });
}

void check_output_uninit(CheckContext& context, const UninitTrail& trail, Bounds& bounds, const Output& output) {
    if (follows_bad_call(context)) return;
    const Storage& storage = context.memory.storage();
    Gaps unwritten;
    std::vector<StoredUninit> stored;
    storage.for_each_uninit_run(output.range, [&](Range run) {
        Address begin = run.begin;
        trail.stored().for_each_in(run, [&](Range part, const UninitMark& mark) {
            unwritten.add({begin, part.begin});
            begin = part.end;
            auto found = std::ranges::find(stored, mark, &StoredUninit::mark);
            if (found == stored.end()) found = stored.insert(found, {mark, {}});
            found->gaps.add(mark.through_scalar ? whole_elements(output, part) : part);
        });
        unwritten.add({begin, run.end});
    });

    // A program often copies back a whole allocation to look at a part of it. But it does look at some part.
    const bool all_counts = output.dtype != DType::None;
    const auto report = [&](Diagnostic diagnostic, bool certain) {
        diagnostic.severity = certain ? Severity::Error : Severity::Warning;
        context.findings.add(std::move(diagnostic));
    };
    const auto is_certain = [&](const StoredUninit& uninit) {
        const bool is_looked_at = uninit.mark.through_scalar || storage.first_valid(output.range) == output.range.end;
        return all_counts || (is_looked_at && !uninit.mark.origin->in_gm);
    };
    for (const StoredUninit& uninit : stored) {
        const UninitOrigin& origin = *uninit.mark.origin;
        if (origin.kind == UninitOrigin::Kind::Overread) bounds.overread_used(origin.reader, is_certain(uninit));
    }
    for (const StoredUninit& uninit : stored) {
        const UninitOrigin& origin = *uninit.mark.origin;
        if (origin.kind != UninitOrigin::Kind::Overread && !has_known_cause(context, bounds, origin))
            report(describe_stored(context, output, uninit), is_certain(uninit));
    }
    if (!unwritten.empty() && !context.findings.has(Code::CacheLineShared))
        report(describe_unwritten(output, unwritten), all_counts && !may_be_intended(output, unwritten));
}

void report_decisive_uninit(CheckContext& context, Bounds& bounds, const UninitMark& mark, bool in_program) {
    if (mark.origin->kind == UninitOrigin::Kind::Overread) return bounds.overread_used(mark.origin->reader, true);
    if (follows_bad_call(context) || has_known_cause(context, bounds, *mark.origin)) return;
    if (mark.origin->undefined) {
        return context.findings.add(
            describe_undefined(context, mark.site, *mark.origin->undefined,
                               "and with a different value there, the kernel fails or never ends"));
    }
    Diagnostic diagnostic{
        Code::UninitReachesGm,
        fmt::format("{} loads an uninitialised value, and with a different value there, the kernel fails or never ends",
                    context.call_at(mark.site)),
        {},
        {context.sites.locate(mark.site)}};
    explain_origin(context, mark, diagnostic);
    if (in_program && mark.origin->in_gm) diagnostic.severity = Severity::Warning;
    context.findings.add(std::move(diagnostic));
}

}  // namespace ascsim
