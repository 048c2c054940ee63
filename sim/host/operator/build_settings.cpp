#include "sim/host/operator/build_settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <nlohmann/json.hpp>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/host/operator/cmake_calls.h"

namespace ascsim {
namespace {

/// A library's root is at most this many folders above an operator.
constexpr int kFoldersAboveOperator = 5;
constexpr std::array kOperatorListFiles{"ascendc_config.json", "scripts/kernel/binary_config/ascendc_config.json"};

/// What a build file says about automatic synchronisation.
struct SyncChoice {
    bool on = true;
    Location at;
};
using MaybeSyncChoice = std::optional<SyncChoice>;

/// The last --cce-auto-sync counts. It may stand inside a longer text, such as a generator expression.
MaybeSyncChoice choice_among(const std::vector<std::string>& options, const Location& at) {
    constexpr std::string_view kOption = "--cce-auto-sync";
    MaybeSyncChoice choice;
    const std::string text = join(options, " ");
    for (std::size_t found = text.find(kOption); found != std::string::npos; found = text.find(kOption, found + 1)) {
        const std::string_view rest = std::string_view(text).substr(found + kOption.size());
        if (!rest.starts_with('-')) choice = {!rest.starts_with("=off"), at};
    }
    return choice;
}

/// The words after one of the vendor's keywords, up to the next.
std::vector<std::string> words_after(const CMakeCall& call, std::string_view keyword) {
    constexpr std::array<std::string_view, 9> kKeywords{"OP_NAME",    "OP_TYPE",        "COMPUTE_UNIT",
                                                        "OPTIONS",    "COMPUTE_UNITS",  "AUTO_SYNC",
                                                        "KERNEL_SRC", "SIMPLIFIED_KEY", "IMPL_MODE"};
    std::vector<std::string> words;
    bool wanted = false;
    for (const std::string& word : call.arguments) {
        if (std::ranges::count(kKeywords, word) > 0) {
            wanted = word == keyword;
        } else if (wanted) {
            words.push_back(word);
        }
    }
    return words;
}

/// A compute unit is a family, such as ascend910b, or one of its chips: Ascend910B1, Ascend910A.
bool unit_is_in_family(const std::string& unit, const std::string& soc) {
    const std::string name = to_lower(unit);
    if (!name.starts_with(soc)) return false;
    const std::string member = name.substr(soc.size());
    return member.empty() || std::isdigit(static_cast<unsigned char>(member[0])) != 0 || member == "a";
}

class OperatorBuild {
public:
    OperatorBuild(const std::filesystem::path& folder, const std::string& type, const std::string& soc)
        : folder_(folder), type_(type), soc_(soc), folders_{folder} {
        std::error_code ignored;
        for (int i = 0; i < kFoldersAboveOperator && folders_.front().has_relative_path(); ++i) {
            if (std::filesystem::exists(folders_.front() / ".git", ignored)) break;
            folders_.insert(folders_.begin(), folders_.front().parent_path());
        }
        while (folders_.front() != folder && !has_build_files(folders_.front())) folders_.erase(folders_.begin());
        folders_.insert(folders_.end(), {folder / "op_host", folder / "op_kernel"});
    }

    /// A compile option outranks the helpers' own switches, since it is what the compiler gets.
    MaybeSyncChoice auto_sync(const std::string& kernels_only) const {
        const std::vector<CMakeCall> calls = cmake_calls(
            {folders_,
             {{"ASCEND_COMPUTE_UNIT", soc_}, {"BUILD_OPEN_PROJECT", "ON"}, {"BUILD_OPS_RTY_KERNEL", kernels_only}},
             {"add_kernel_sources", "add_ops_compile_options", "npu_op_kernel_options", "add_compile_options",
              "ascendc_compile_options", "target_compile_options"}});
        const CMakeCall* kernel = kernel_sources(calls);
        for (const MaybeSyncChoice& choice :
             {kernel == nullptr ? std::nullopt : choice_among(words_after(*kernel, "OPTIONS"), kernel->at),
              option_for(type_, calls), option_for("ALL", calls), plain_option(calls)}) {
            if (choice) return choice;
        }
        if (kernel != nullptr && says_false(*kernel)) return SyncChoice{false, kernel->at};
        return listed_choice();
    }

private:
    static bool has_build_files(const std::filesystem::path& folder) {
        const auto has = [&](const char* name) { return is_build_file(folder / name); };
        return has("CMakeLists.txt") || std::ranges::any_of(kOperatorListFiles, has);
    }

    /// The vendor's helper knows no other spelling: AUTO_SYNC OFF leaves it on.
    static bool says_false(const CMakeCall& call) { return to_lower(join(words_after(call, "AUTO_SYNC"))) == "false"; }

    bool is_own(const CMakeCall& call) const { return call.folder == folder_ || call.folder.parent_path() == folder_; }

    bool names_our_chip(const std::vector<std::string>& units) const {
        return std::ranges::any_of(units, [&](const std::string& unit) { return unit_is_in_family(unit, soc_); });
    }

    /// A call for this chip outranks one for all chips, if it sets AUTO_SYNC false or options.
    const CMakeCall* kernel_sources(const std::vector<CMakeCall>& calls) const {
        const CMakeCall* for_chip = nullptr;
        const CMakeCall* for_all = nullptr;
        for (const CMakeCall& call : calls) {
            if (call.name != "add_kernel_sources" || !is_own(call)) continue;
            const std::vector<std::string> units = words_after(call, "COMPUTE_UNITS");
            if (!units.empty() && !names_our_chip(units)) continue;
            const CMakeCall*& chosen = units.empty() ? for_all : for_chip;
            if (says_false(call) || (chosen == nullptr && !words_after(call, "OPTIONS").empty())) chosen = &call;
        }
        return for_chip != nullptr ? for_chip : for_all;
    }

    /// The operator follows OP_NAME, or else comes first, or after a target. Its letter case matters to the build.
    static std::string operator_of(const CMakeCall& call) {
        if (std::string named = join(words_after(call, "OP_NAME")); !named.empty()) return named;
        const std::size_t position = call.name == "npu_op_kernel_options" ? 1 : 0;
        return position < call.arguments.size() ? call.arguments[position] : "";
    }

    /// The compiler gets both the options for all chips and those for this one, and either turns it off.
    MaybeSyncChoice option_for(const std::string& type, const std::vector<CMakeCall>& calls) const {
        MaybeSyncChoice for_chip;
        MaybeSyncChoice for_all;
        for (const CMakeCall& call : calls) {
            if (call.name != "add_ops_compile_options" && call.name != "npu_op_kernel_options") continue;
            const std::string named = operator_of(call);
            const std::vector<std::string> units = words_after(call, "COMPUTE_UNIT");
            const MaybeSyncChoice choice = choice_among(words_after(call, "OPTIONS"), call.at);
            if (!choice || (type == "ALL" ? to_upper(named) : named) != type) continue;
            if (units.empty()) for_all = choice;
            if (names_our_chip(units)) for_chip = choice;
        }
        return !for_chip || (for_all && !for_all->on) ? for_all : for_chip;
    }

    /// A folder inherits add_compile_options, but a target of a folder above may be another kernel.
    MaybeSyncChoice plain_option(const std::vector<CMakeCall>& calls) const {
        MaybeSyncChoice last;
        for (const CMakeCall& call : calls) {
            const bool for_target = call.name == "ascendc_compile_options" || call.name == "target_compile_options";
            if (call.name != "add_compile_options" && !(for_target && is_own(call))) continue;
            if (const MaybeSyncChoice choice = choice_among(call.arguments, call.at)) last = choice;
        }
        return last;
    }

    /// From the nearest ascendc_config.json that has a choice for this operator and chip.
    MaybeSyncChoice listed_choice() const {
        for (auto folder = folders_.rbegin(); folder != folders_.rend(); ++folder) {
            // A library's list is for its own operators. One under experimental/ may only share a name with them.
            if (*folder_.lexically_relative(*folder).begin() == "experimental") break;
            for (const char* name : kOperatorListFiles) {
                if (!is_build_file(*folder / name)) continue;
                if (MaybeSyncChoice choice = choice_in_list(*folder / name)) return choice;
            }
        }
        return std::nullopt;
    }

    MaybeSyncChoice choice_in_list(const std::filesystem::path& file) const {
        const std::string text = to_utf8(read_text_file(file));
        const auto line_at = [&](std::size_t offset) {
            return 1 + static_cast<int>(std::ranges::count(std::string_view(text).substr(0, offset), '\n'));
        };
        const auto refuse = [&](std::string_view problem, int line) {
            return Error(Code::InvalidInput, fmt::format("this list of operators {}", problem), {{file, line}},
                         "fix the file, or set `auto_sync` so that it is not read");
        };
        MaybeSyncChoice choice;
        std::size_t offset = 0;
        try {
            const nlohmann::json list = nlohmann::json::parse(text, nullptr, true, true);
            if (!list.is_array()) throw refuse("is not a JSON array", 1);
            for (const nlohmann::json& entry : list) {
                if (entry.value("name", "") != type_) continue;
                offset = text.find('"' + type_ + '"', offset + 1);
                if (!names_our_chip(entry.value("compute_units", std::vector{soc_}))) continue;
                if (const auto found = choice_in_entry(entry, {file, line_at(offset)})) choice = found;
            }
        } catch (const nlohmann::json::parse_error& error) {
            throw refuse("is not valid JSON", line_at(error.byte - 1));
        } catch (const nlohmann::json::exception&) {
            throw refuse("has a value of the wrong type", offset == 0 ? 0 : line_at(offset));
        }
        return choice;
    }

    /// Both keys may hold a value for each family.
    MaybeSyncChoice choice_in_entry(const nlohmann::json& entry, const Location& at) const {
        const auto ours = [&](const char* key) {
            const nlohmann::json value = entry.value(key, nlohmann::json());
            return value.is_object() ? value.value(soc_, nlohmann::json()) : value;
        };
        if (const nlohmann::json options = ours("compile_options"); options.is_array()) {
            if (MaybeSyncChoice choice = choice_among(options.get<std::vector<std::string>>(), at)) return choice;
        }
        const nlohmann::json on = ours("auto_sync");
        return on.is_null() ? std::nullopt : MaybeSyncChoice({on.get<bool>(), at});
    }

    std::filesystem::path folder_;
    std::string type_;
    std::string soc_;
    /// From the outermost one with build files down to op_host/ and op_kernel/.
    std::vector<std::filesystem::path> folders_;
};

}  // namespace

BuildSettings read_build_settings(const std::filesystem::path& folder, const std::string& type,
                                  const std::string& soc) {
    const OperatorBuild build(std::filesystem::weakly_canonical(folder), type, soc);
    // The vendor's libraries build a kernel in two ways, with its host code and alone. It has to be right in both.
    for (const char* kernels_only : {"OFF", "ON"}) {
        if (const MaybeSyncChoice choice = build.auto_sync(kernels_only); choice && !choice->on) return {choice->at};
    }
    return {};
}

std::string auto_sync_off_text(const Location& place, const std::filesystem::path& folder) {
    const auto file = std::filesystem::path(place.file).lexically_relative(std::filesystem::weakly_canonical(folder));
    return fmt::format("Automatic synchronisation is off, as the project's {}:{} says.", file.string(), place.line);
}

}  // namespace ascsim
