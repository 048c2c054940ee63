#include "sim/report/compare/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/base/diagnostic.h"
#include "sim/base/text.h"
#include "sim/report/caveats.h"
#include "sim/report/compare/launch_pairs.h"

namespace ascsim {
namespace {

constexpr std::size_t kLinesCompared = 15;
constexpr double kNegligibleShare = 0.02;

using Figure = std::optional<double>;

struct LinePair {
    const LineProfile* a = nullptr;
    const LineProfile* b = nullptr;

    static Figure time_of(const LineProfile* line) {
        return line != nullptr ? Figure(line->microseconds) : std::nullopt;
    }
    const LineProfile& either() const { return a != nullptr ? *a : *b; }
    /// Sorts the largest change first, then the longest time.
    std::pair<double, double> weight() const {
        return {std::abs(time_of(a).value_or(0) - time_of(b).value_or(0)), either().microseconds};
    }
};

/// An edit moves lines, so where both runs have as many calls of one API on one pipe, they pair in order.
std::vector<LinePair> pair_lines(const std::vector<LineProfile>& a, const std::vector<LineProfile>& b) {
    std::map<std::pair<std::string, std::string>, std::array<std::vector<const LineProfile*>, 2>> by_activity;
    for (const LineProfile& line : a) by_activity[{line.pipe, line.activity}][0].push_back(&line);
    for (const LineProfile& line : b) by_activity[{line.pipe, line.activity}][1].push_back(&line);
    std::vector<LinePair> pairs;
    for (auto& [activity, sides] : by_activity) {
        // Which lines wait depends on the timing, so their number says nothing.
        const bool in_order = sides[0].size() == sides[1].size() && activity.second != "wait";
        for (const LineProfile* line : sides[0]) {
            const auto partner = std::find_if(sides[1].begin(), sides[1].end(), [&](const LineProfile* other) {
                return in_order || other->place == line->place;
            });
            pairs.push_back({line, partner == sides[1].end() ? nullptr : *partner});
            if (partner != sides[1].end()) sides[1].erase(partner);
        }
        for (const LineProfile* line : sides[1]) pairs.push_back({nullptr, line});
    }
    std::stable_sort(pairs.begin(), pairs.end(),
                     [](const LinePair& x, const LinePair& y) { return x.weight() > y.weight(); });
    return pairs;
}

/// Why a run's times are not those of a correct kernel. Empty if they are, as far as was checked.
std::string fault_of(const Profile& profile) {
    if (!profile.measured && profile.status != name_of(Status::Ok)) return "status " + printable(profile.status);
    return profile.wrong.empty() ? "" : "wrong values in " + some_names(profile.wrong);
}

std::string side_heading(std::string_view letter, const ChosenLaunch& chosen) {
    std::string text;
    if (!chosen.launch->inputs.empty())
        text += fmt::format(", {}'s inputs {}", letter, printable(chosen.launch->inputs));
    return chosen.of > 1 ? text + fmt::format(", {}'s median of {} launches", letter, chosen.of) : text;
}

class Comparison {
public:
    Comparison(const Profile& a, const Profile& b, const Style& style) : a_(a), b_(b), style_(style) {}

    std::string text() const {
        const LaunchPairs launches = pair_launches(a_, b_);
        if (launches.pairs.empty()) {
            throw Error(
                Code::InvalidInput,
                fmt::format("the two have no kernel in common: {} has {}; {} has {}", a_.name,
                            some_names(launches.only_in_a), b_.name, some_names(launches.only_in_b)),
                {},
                "kernels are matched by name; to compare kernels with different names, give one launch on each side");
        }
        std::string text = introduce("A", a_) + introduce("B", b_);
        for (const LaunchPair& pair : launches.pairs) {
            const LaunchProfile& a = *pair.a.launch;
            const LaunchProfile& b = *pair.b.launch;
            text += "\n" + heading(pair.a, pair.b);
            text += a.completed && b.completed ? pipes(a, b) + lines(a, b) + conclusion(a, b) : stopped(a, b);
            if (!pair.doubt.empty()) text += wrapped(pair.doubt, "  ", style_.width);
        }
        if (!launches.only_in_a.empty()) text += "\nOnly in A: " + some_names(launches.only_in_a) + "\n";
        if (!launches.only_in_b.empty()) text += "\nOnly in B: " + some_names(launches.only_in_b) + "\n";
        std::vector<std::string> caveats = caveats_of(a_.launches);
        for (const std::string& caveat : caveats_of(b_.launches)) {
            if (std::ranges::count(caveats, caveat) == 0) caveats.push_back(caveat);
        }
        return caveats.empty() ? text : text + "\n" + caveat_lines(caveats, style_);
    }

private:
    bool against_chip() const { return a_.measured != b_.measured; }

    std::string introduce(std::string_view letter, const Profile& profile) const {
        std::string origin = profile.measured ? "measured by msprof" : "simulated on " + printable(profile.chip);
        if (const std::string fault = fault_of(profile); !fault.empty())
            origin += ", " + style_.paint(Colour::Red, fault);
        if (!profile.unchecked.empty()) origin += fmt::format(", {} not checked", some_names(profile.unchecked));
        return fmt::format("{}: {} ({})\n", letter, printable(profile.name), origin);
    }

    std::string heading(const ChosenLaunch& a, const ChosenLaunch& b) const {
        const std::string& first = a.launch->kernel;
        const std::string& second = b.launch->kernel;
        const bool one_name = first == second || first.empty() || second.empty();
        const std::string text =
            style_.paint(Colour::Bold, printable(one_name ? std::max(first, second) : first + " against " + second));
        return text + side_heading("A", a) + side_heading("B", b) + "\n";
    }

    static std::string stopped(const LaunchProfile& a, const LaunchProfile& b) {
        return fmt::format("  An error stopped the launch in {}, so the times cannot be compared.\n",
                           a.completed ? "B" : (b.completed ? "A" : "both runs"));
    }

    /// Relative to A, or to the measurement.
    Figure change(Figure a, Figure b) const {
        if (against_chip() && b_.measured) std::swap(a, b);
        if (!a || !b || *a == 0) return std::nullopt;
        return *b / *a - 1;
    }

    /// The cells of a row of times, after its labels.
    std::vector<std::string> times(std::vector<std::string> row, Figure a, Figure b) const {
        for (const Figure& time : {a, b}) row.push_back(time ? time_text(*time) : "-");
        if (const Figure share = change(a, b)) {
            const std::string text = fmt::format("{:+.1f}%", 100 * *share);
            const bool plain = against_chip() || std::abs(*share) < 0.0005;
            row.push_back(plain ? text : style_.paint(*share < 0 ? Colour::Green : Colour::Red, text));
        }
        return row;
    }

    /// As shares of the core's time, if that is all that one side has.
    std::vector<std::string> pipe_row(Pipe pipe, const KindProfile& a, const KindProfile& b) const {
        const std::size_t i = index_of(pipe);
        std::vector<std::string> row{fmt::format("  {}", name_of(pipe))};
        if ((a.busy[i] || !a.share[i]) && (b.busy[i] || !b.share[i])) return times(row, a.busy[i], b.busy[i]);
        for (const Figure& share : {a.share[i], b.share[i]}) row.push_back(share ? percent_text(*share) : "-");
        return row;
    }

    std::string pipes(const LaunchProfile& a, const LaunchProfile& b) const {
        std::vector<std::vector<std::string>> rows{{"", "A", "B", against_chip() ? "error" : "change"},
                                                   times({"duration"}, a.duration, b.duration)};
        const auto used = [&](CoreKind kind) {
            return a.kinds[index_of(kind)].used() || b.kinds[index_of(kind)].used();
        };
        for (const CoreKind kind : {CoreKind::Cube, CoreKind::Vector}) {
            if (!used(kind)) continue;
            const KindProfile& x = a.kinds[index_of(kind)];
            const KindProfile& y = b.kinds[index_of(kind)];
            rows.push_back(
                times({kind == CoreKind::Cube ? "cube core time" : "vector core time"}, x.core_time, y.core_time));
            for (const Pipe pipe : kPipes) {
                const std::size_t i = index_of(pipe);
                if (x.busy[i] || y.busy[i] || x.share[i] || y.share[i]) rows.push_back(pipe_row(pipe, x, y));
            }
        }
        if (a.overlap && b.overlap) rows.push_back({"overlap", percent_text(*a.overlap), percent_text(*b.overlap)});
        if (!a.bound.empty() && !b.bound.empty()) rows.push_back({"bound", printable(a.bound), printable(b.bound)});
        if (a.block_dim && b.block_dim) {
            rows.push_back({"block_dim", fmt::format("{}", *a.block_dim), fmt::format("{}", *b.block_dim)});
        }
        return table(rows, "lrrr");
    }

    std::string lines(const LaunchProfile& a, const LaunchProfile& b) const {
        if (a.lines.empty() || b.lines.empty()) return {};
        std::vector<LinePair> pairs = pair_lines(a.lines, b.lines);
        const std::size_t all = pairs.size();
        const double negligible = kNegligibleShare * a.duration.value_or(0);
        std::erase_if(pairs, [&](const LinePair& pair) {
            return std::max(LinePair::time_of(pair.a), LinePair::time_of(pair.b)) < negligible;
        });
        std::vector<std::vector<std::string>> rows{{"line", "pipe", "", "A", "B", "change"}};
        for (std::size_t i = 0; i < std::min(pairs.size(), kLinesCompared); ++i) {
            const LinePair& pair = pairs[i];
            const LineProfile& line = pair.either();
            const bool moved = pair.b != nullptr && pair.b->place != line.place;
            rows.push_back(times({printable(moved ? line.place + " -> " + pair.b->place : line.place),
                                  printable(line.pipe), printable(line.activity)},
                                 LinePair::time_of(pair.a), LinePair::time_of(pair.b)));
        }
        const std::size_t rest = all - (rows.size() - 1);
        return "\n" + table(rows, "lllrrr") +
               (rest > 0 ? fmt::format("  and {} more that take little time or change less\n", rest) : "");
    }

    std::string speed_up(double share) const {
        std::string text = "\n";
        for (const Profile* profile : {&a_, &b_}) {
            if (fault_of(*profile).empty()) continue;
            text +=
                fmt::format("  {} has {}, so no speed-up is given.\n", profile == &a_ ? "A" : "B", fault_of(*profile));
        }
        if (text != "\n") return text;
        text += share == 0 ? "  A and B take the same time.\n"
                           : fmt::format("  B is {:.2f} times {} than A.\n", share < 0 ? 1 / (1 + share) : 1 + share,
                                         share < 0 ? "faster" : "slower");
        if (a_.elements > 0 && b_.elements > 0 && a_.elements != b_.elements) {
            text += fmt::format("  They do different work: A's outputs have {} elements, and B's {}.\n",
                                grouped(a_.elements), grouped(b_.elements));
        }
        return a_.chip == b_.chip ? text : text + "  The two ran on different chips.\n";
    }

    std::string conclusion(const LaunchProfile& a, const LaunchProfile& b) const {
        const Figure share = change(a.duration, b.duration);
        if (!share || *share <= -1)
            return "\n  A duration is missing, so the launches cannot be compared as a whole.\n";
        if (!against_chip()) return speed_up(*share);
        std::string text = fmt::format("\n  The simulated duration is {} {} the measured one.\n",
                                       percent_text(std::abs(*share)), *share < 0 ? "below" : "above");
        if (a.block_dim && b.block_dim && a.block_dim != b.block_dim) {
            text += "  The two differ in block_dim, so they are not the same launch.\n";
        }
        if (a.clock_mhz && b.clock_mhz && a.clock_mhz != b.clock_mhz) {
            text += fmt::format("  A ran at {} MHz and B at {} MHz; --chip chooses another chip.\n", *a.clock_mhz,
                                *b.clock_mhz);
        }
        return text;
    }

    const Profile& a_;
    const Profile& b_;
    const Style& style_;
};

}  // namespace

std::string comparison_text(const Profile& a, const Profile& b, const Style& style) {
    return Comparison(a, b, style).text();
}

}  // namespace ascsim
