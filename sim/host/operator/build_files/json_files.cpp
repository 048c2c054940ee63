#include "sim/host/operator/build_files/json_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "sim/base/files.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

class JsonBuildFile {
public:
    explicit JsonBuildFile(const std::filesystem::path& file) : file_(file), text_(to_utf8(read_text_file(file))) {}

    /// Moves to the next place where the file has this string.
    Location seek(const std::string& value) {
        offset_ = text_.find('"' + value + '"', offset_ + 1);
        return {file_, line_at(offset_)};
    }

    template <class Reader>
    auto read(const Reader& reader) {
        try {
            return reader(nlohmann::json::parse(text_, nullptr, true, true));
        } catch (const nlohmann::json::parse_error& error) {
            throw refusal("is not valid JSON", line_at(error.byte - 1));
        } catch (const nlohmann::json::exception&) {
            throw refusal("has a value of the wrong type", offset_ == 0 ? 0 : line_at(offset_));
        }
    }

private:
    int line_at(std::size_t offset) const {
        return 1 + static_cast<int>(std::ranges::count(std::string_view(text_).substr(0, offset), '\n'));
    }
    Error refusal(std::string_view problem, int line) const {
        return {Code::InvalidInput,
                fmt::format("this build file {}", problem),
                {{file_, line}},
                "fix the file, or set `auto_sync` to run without it"};
    }

    std::filesystem::path file_;
    std::string text_;
    std::size_t offset_ = 0;
};

}  // namespace

bool names_family(const std::vector<std::string>& units, const std::string& soc) {
    return std::ranges::any_of(units, [&](const std::string& unit) {
        const std::string name = to_lower(unit);
        if (!name.starts_with(soc)) return false;
        const std::string member = name.substr(soc.size());
        return member.empty() || std::isdigit(static_cast<unsigned char>(member[0])) != 0 || member == "a";
    });
}

std::optional<ListedOperator> listed_operator(const std::filesystem::path& file, const std::string& type,
                                              const std::string& soc) {
    JsonBuildFile source(file);
    return source.read([&](const nlohmann::json& list) {
        std::optional<ListedOperator> found;
        for (const nlohmann::json& entry : list.get_ref<const nlohmann::json::array_t&>()) {
            if (entry.value("name", "") != type) continue;
            const Location at = source.seek(type);
            if (!names_family(entry.value("compute_units", std::vector{soc}), soc)) continue;
            // Both keys may hold a value for each family.
            const auto ours = [&](const char* key) {
                const nlohmann::json value = entry.value(key, nlohmann::json());
                return value.is_object() ? value.value(soc, nlohmann::json()) : value;
            };
            if (!found) found.emplace();
            if (const nlohmann::json options = ours("compile_options"); options.is_array())
                found->options = {options.get<std::vector<std::string>>(), at, file.parent_path()};
            if (const nlohmann::json on = ours("auto_sync"); !on.is_null()) found->auto_sync = {on.get<bool>(), at};
        }
        return found;
    });
}

std::map<std::string, std::string> preset_variables(const std::filesystem::path& file) {
    return JsonBuildFile(file).read([](const nlohmann::json& presets) {
        std::map<std::string, std::string> variables;
        const nlohmann::json all =
            presets.value(nlohmann::json::json_pointer("/configurePresets/0/cacheVariables"), nlohmann::json::object());
        for (const auto& [name, entry] : all.items()) {
            const nlohmann::json value = entry.is_object() ? entry.at("value") : entry;
            // The others choose a compiler or a generator.
            if (name.starts_with("CMAKE_") && name != "CMAKE_BUILD_TYPE") continue;
            if (!value.is_null()) variables[name] = value.is_string() ? value.get<std::string>() : value.dump();
        }
        return variables;
    });
}

}  // namespace ascsim
