#include "sim/host/operator/cmake_calls.h"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <span>

#include "sim/base/inputs.h"
#include "sim/base/text.h"
#include "sim/host/operator/cmake_syntax.h"

namespace ascsim {
namespace {

using CMakeBlock = std::span<const CMakeCommand>;
using CMakeWords = std::vector<std::string>;

constexpr int kDeepestCMakeBlock = 200;
constexpr int kMostCMakeCommands = 1'000'000;

/// The commands that divide or close the block which the first one opens: elseif, else and endif for an if.
std::vector<std::size_t> block_marks(CMakeBlock block) {
    const std::string& opener = block.front().name;
    std::vector<std::size_t> marks;
    int depth = 0;
    for (std::size_t at = 0; at < block.size(); ++at) {
        const std::string& name = block[at].name;
        if (name == opener) ++depth;
        const bool closes = name == "end" + opener && --depth == 0;
        if (closes || (opener == "if" && depth == 1 && name.starts_with("else"))) marks.push_back(at);
        if (closes) return marks;
    }
    throw Error(Code::InvalidInput, fmt::format("this {0}() has no end{0}()", opener), {block.front().at},
                "fix the file, or set `auto_sync` so that it is not read");
}

CMakeWords words_from(const CMakeWords& words, std::size_t first) {
    return {words.begin() + static_cast<std::ptrdiff_t>(std::min(first, words.size())), words.end()};
}

class CMakeWalk {
public:
    explicit CMakeWalk(const CMakeQuery& query) : query_(query), unvisited_(query.folders) {}

    std::vector<CMakeCall> calls() && {
        if (!unvisited_.empty()) cache_["CMAKE_SOURCE_DIR"] = unvisited_.front();
        enter_folders_under("/");
        return std::move(calls_);
    }

private:
    enum class Flow : std::uint8_t { Next, Break, Continue, Return };
    using Scope = std::map<std::string, std::string>;

    struct Routine {
        CMakeWords parameters;
        CMakeBlock body;
        bool is_macro = false;
    };

    std::optional<std::string> variable(const std::string& name) const {
        for (const Scope* scope : {&query_.settings, &scopes_.back(), &cache_}) {
            if (const auto found = scope->find(name); found != scope->end()) return found->second;
        }
        return std::nullopt;
    }
    CMakeVariables variables() const {
        return [this](const std::string& name) { return variable(name); };
    }
    std::string value(const std::string& name) const { return variable(name).value_or(""); }
    void assign(const std::string& name, const std::string& text) { scopes_.back()[name] = text; }
    void open_scope() { scopes_.push_back(Scope(scopes_.back())); }
    std::filesystem::path path_of(const std::string& name) const {
        std::error_code ignored;
        return std::filesystem::weakly_canonical(std::filesystem::path(value("CMAKE_CURRENT_SOURCE_DIR")) / name,
                                                 ignored);
    }

    CMakeWords words_of(const CMakeCommand& command) const {
        CMakeWords words;
        for (CMakeArgument& argument : expand_cmake_arguments(command.arguments, variables()))
            words.push_back(std::move(argument.text));
        return words;
    }

    void enter_folders_under(const std::filesystem::path& top) {
        const auto is_under = [&](const std::filesystem::path& folder) {
            const std::filesystem::path inside = folder.lexically_relative(top);
            return !inside.empty() && *inside.begin() != "..";
        };
        for (auto next = std::ranges::find_if(unvisited_, is_under); next != unvisited_.end();
             next = std::ranges::find_if(unvisited_, is_under)) {
            const std::filesystem::path folder = *next;
            unvisited_.erase(next);
            open_scope();
            assign("CMAKE_CURRENT_SOURCE_DIR", folder);
            run_file(folder / "CMakeLists.txt");
            enter_folders_under(folder);
            scopes_.pop_back();
        }
    }

    void run_file(const std::filesystem::path& file) {
        if (!is_build_file(file) || !running_.insert(file).second) return;
        const std::string outer = value("CMAKE_CURRENT_LIST_DIR");
        assign("CMAKE_CURRENT_LIST_DIR", file.parent_path());
        run(files_.emplace_back(read_cmake_commands(file)));
        assign("CMAKE_CURRENT_LIST_DIR", outer);
        running_.erase(file);
    }

    Flow run(CMakeBlock block) {
        // A recursion can depend on a command that is passed over, and then has no end.
        if (depth_ == kDeepestCMakeBlock) return Flow::Next;
        ++depth_;
        Flow flow = Flow::Next;
        while (!block.empty() && flow == Flow::Next) {
            const CMakeCommand& command = block.front();
            if (++commands_run_ > kMostCMakeCommands) {
                throw Error(Code::Limit, fmt::format("the CMake files run over {} commands", kMostCMakeCommands),
                            {command.at}, "set `auto_sync` so that they are not read");
            }
            static const std::set<std::string> openers{"if", "foreach", "while", "function", "macro"};
            const std::size_t length = openers.contains(command.name) ? block_marks(block).back() + 1 : 1;
            flow = length == 1 ? run_command(command) : run_block(block.first(length));
            block = block.subspan(length);
        }
        --depth_;
        return flow;
    }

    Flow run_block(CMakeBlock block) {
        const std::string& name = block.front().name;
        if (name == "if") return run_branch(block);
        const CMakeWords words = words_of(block.front());
        const CMakeBlock body = block.subspan(1, block.size() - 2);
        if (words.empty() || name == "while") return Flow::Next;
        if (name == "foreach") return run_loop(words, body);
        routines_[to_lower(words[0])] = {words_from(words, 1), body, name == "macro"};
        return Flow::Next;
    }

    Flow run_branch(CMakeBlock block) {
        std::size_t start = 0;
        for (const std::size_t end : block_marks(block)) {
            const CMakeCommand& test = block[start];
            if (test.name == "else" ||
                cmake_condition(expand_cmake_arguments(test.arguments, variables()), variables()))
                return run(block.subspan(start + 1, end - start - 1));
            start = end;
        }
        return Flow::Next;
    }

    Flow run_loop(const CMakeWords& words, CMakeBlock body) {
        CMakeWords items;
        bool names_lists = false;
        for (const std::string& word : words_from(words, 1)) {
            if (words[1] == "IN" && (word == "IN" || word == "LISTS" || word == "ITEMS")) {
                names_lists = word == "LISTS";
            } else {
                std::ranges::copy(cmake_list(names_lists ? value(word) : word), std::back_inserter(items));
            }
        }
        for (const std::string& item : items) {
            assign(words[0], item);
            const Flow flow = run(body);
            if (flow == Flow::Return) return flow;
            if (flow == Flow::Break) break;
        }
        return Flow::Next;
    }

    /// By value, since its body may define it again.
    // NOLINTNEXTLINE(performance-unnecessary-value-param)
    Flow run_routine(const Routine routine, const CMakeWords& words) {
        Scope bound{{"ARGC", std::to_string(words.size())},
                    {"ARGV", join(words, ";")},
                    {"ARGN", join(words_from(words, routine.parameters.size()), ";")}};
        for (std::size_t i = 0; i < words.size(); ++i) {
            bound[fmt::format("ARGV{}", i)] = words[i];
            if (i < routine.parameters.size()) bound[routine.parameters[i]] = words[i];
        }
        if (!routine.is_macro) open_scope();
        for (auto& [name, text] : bound) std::swap(text, scopes_.back()[name]);
        const Flow flow = run(routine.body);
        for (const auto& [name, outer] : bound) assign(name, outer);
        if (routine.is_macro) return flow;
        scopes_.pop_back();
        return Flow::Next;
    }

    Flow run_command(const CMakeCommand& command) {
        using Effect = void (CMakeWalk::*)(const CMakeWords&);
        static const std::map<std::string, Effect> effects{{"set", &CMakeWalk::set},
                                                           {"unset", &CMakeWalk::unset},
                                                           {"option", &CMakeWalk::option},
                                                           {"list", &CMakeWalk::change_list},
                                                           {"string", &CMakeWalk::change_string},
                                                           {"get_filename_component", &CMakeWalk::file_name_part},
                                                           {"cmake_parse_arguments", &CMakeWalk::parse_arguments},
                                                           {"project", &CMakeWalk::project},
                                                           {"include", &CMakeWalk::include},
                                                           {"add_subdirectory", &CMakeWalk::add_subdirectory}};
        static const std::map<std::string, Flow> jumps{
            {"return", Flow::Return}, {"break", Flow::Break}, {"continue", Flow::Continue}};
        if (jumps.contains(command.name)) return jumps.at(command.name);
        const CMakeWords words = words_of(command);
        if (query_.commands.contains(command.name)) {
            calls_.push_back(
                {command.name, cmake_list(join(words, ";")), command.at, value("CMAKE_CURRENT_SOURCE_DIR")});
        } else if (effects.contains(command.name) && !words.empty()) {
            (this->*effects.at(command.name))(words);
        } else if (routines_.contains(command.name)) {
            return run_routine(routines_.at(command.name), words);
        }
        return Flow::Next;
    }

    void set(const CMakeWords& words) {
        const auto keyword = std::find_if(words.begin() + 1, words.end(), [](const std::string& word) {
            return word == "CACHE" || word == "PARENT_SCOPE";
        });
        const std::string text = join({words.begin() + 1, keyword}, ";");
        if (keyword == words.end()) {
            assign(words[0], text);
        } else if (*keyword == "PARENT_SCOPE") {
            scopes_[scopes_.size() - 2][words[0]] = text;
        } else if (!cache_.contains(words[0]) || words.back() == "FORCE" || std::ranges::count(words, "INTERNAL") > 0) {
            cache_[words[0]] = text;
        }
    }

    void unset(const CMakeWords& words) { (words.back() == "CACHE" ? cache_ : scopes_.back()).erase(words[0]); }
    void option(const CMakeWords& words) { cache_.try_emplace(words[0], words.size() > 2 ? words[2] : "OFF"); }
    void project(const CMakeWords& /*words*/) { assign("PROJECT_SOURCE_DIR", value("CMAKE_CURRENT_SOURCE_DIR")); }
    void include(const CMakeWords& words) { run_file(path_of(words[0])); }
    void add_subdirectory(const CMakeWords& words) {
        const std::filesystem::path folder = path_of(words[0]);
        if (std::ranges::count(unvisited_, folder) > 0) enter_folders_under(folder);
    }

    void change_list(const CMakeWords& words) {
        if (words.size() < 3) return;
        CMakeWords items = cmake_list(value(words[1]));
        const CMakeWords given = words_from(words, 2);
        if (words[0] == "FIND") {
            const auto found = std::ranges::find(items, words[2]);
            return assign(words.back(), std::to_string(found == items.end() ? -1 : found - items.begin()));
        }
        if (words[0] == "APPEND" || words[0] == "PREPEND") {
            items.insert(words[0] == "APPEND" ? items.end() : items.begin(), given.begin(), given.end());
        } else if (words[0] == "REMOVE_ITEM") {
            for (const std::string& item : given) std::erase(items, item);
        }
        assign(words[1], join(items, ";"));
    }

    void change_string(const CMakeWords& words) {
        if (words.size() < 3) return;
        if (words[0] == "APPEND") assign(words[1], value(words[1]) + join(words_from(words, 2), ""));
        if (words[0] == "CONCAT") assign(words[1], join(words_from(words, 2), ""));
        if (words[0] == "TOLOWER") assign(words[2], to_lower(words[1]));
        if (words[0] == "TOUPPER") assign(words[2], to_upper(words[1]));
    }

    void file_name_part(const CMakeWords& words) {
        if (words.size() < 3) return;
        const std::filesystem::path path = words[1];
        if (words[2] == "NAME") assign(words[0], path.filename());
        if (words[2] == "DIRECTORY" || words[2] == "PATH") assign(words[0], path.parent_path());
        if (words[2] == "ABSOLUTE" || words[2] == "REALPATH") assign(words[0], path_of(path));
    }

    /// PREFIX, then the lists of switches, of keywords with one value and of those with several, then the arguments.
    void parse_arguments(const CMakeWords& words) {
        if (words.size() < 4) return;
        const CMakeWords switches = cmake_list(words[1]);
        const CMakeWords keywords = cmake_list(join({words[1], words[2], words[3]}, ";"));
        const auto named = [&](const std::string& keyword) { return words[0] + "_" + keyword; };
        for (const std::string& keyword : keywords) scopes_.back().erase(named(keyword));
        std::string filled = named("UNPARSED_ARGUMENTS");
        for (const std::string& word : words_from(words, 4)) {
            if (std::ranges::count(switches, word) > 0) {
                assign(named(word), "TRUE");
            } else if (std::ranges::count(keywords, word) > 0) {
                filled = named(word);
            } else {
                change_list({"APPEND", filled, word});
            }
        }
    }

    const CMakeQuery& query_;
    std::vector<std::filesystem::path> unvisited_;
    /// Routines point into these.
    std::list<std::vector<CMakeCommand>> files_;
    std::set<std::filesystem::path> running_;
    std::map<std::string, Routine> routines_;
    std::vector<Scope> scopes_{1};
    Scope cache_;
    std::vector<CMakeCall> calls_;
    int depth_ = 0;
    int commands_run_ = 0;
};

}  // namespace

bool is_build_file(const std::filesystem::path& file) {
    note_input(file, Aspect::Presence);
    std::error_code ignored;
    return std::filesystem::is_regular_file(file, ignored);
}

std::vector<CMakeCall> cmake_calls(const CMakeQuery& query) { return CMakeWalk(query).calls(); }

}  // namespace ascsim
