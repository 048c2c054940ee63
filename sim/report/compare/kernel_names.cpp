#include "sim/report/compare/kernel_names.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <set>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// A suffix may follow the mangled name, so shorter and shorter beginnings are tried.
std::string demangled_kernel(const std::string& name) {
    for (std::size_t end = name.size(); name.starts_with("_Z") && end > 0; end = name.rfind('_', end - 1)) {
        // An underscore also ends a substitution, as in _Z3addPhS_.
        for (const std::size_t length : {end + 1, end}) {
            const std::unique_ptr<char, void (*)(void*)> plain(
                abi::__cxa_demangle(name.substr(0, length).c_str(), nullptr, nullptr, nullptr), std::free);
            if (plain) return plain.get();
        }
    }
    return name;
}

/// In lower case, without template arguments, parameters, namespaces and a model's scopes.
std::vector<std::string> words_of_kernel(const std::string& name) {
    std::string bare = demangled_kernel(name);
    bare = to_lower(trim(bare.substr(0, bare.find_first_of("<("))));
    bare.erase(0, bare.find_last_of(":/ ") + 1);
    std::ranges::replace(bare, '-', '_');
    return split(bare, '_');
}

/// A number, a hash, or a word that the vendor's build adds. A short word such as `add` or `face` is no hash.
bool is_added_word(const std::string& word) {
    static const std::set<std::string> known{"mix",         "aic",       "aiv",    "kernel",  "kernel0",   "high",
                                             "performance", "precision", "tiling", "key",     "tilingkey", "nd",
                                             "nz",          "true",      "false",  "all",     "fp16",      "fp32",
                                             "bf16",        "float",     "half",   "float16", "float32",   "bfloat16",
                                             "int8",        "uint8",     "int32",  "int64"};
    const bool hexadecimal = word.find_first_not_of("0123456789abcdef") == std::string::npos;
    const bool has_digit = word.find_first_of("0123456789") != std::string::npos;
    const bool number = word.find_first_not_of("0123456789") == std::string::npos;
    const bool numbered_op = word.starts_with("op") && word.find_first_not_of("0123456789", 2) == std::string::npos;
    return number || numbered_op || (hexadecimal && word.size() >= (has_digit ? 3 : 6)) || known.contains(word);
}

}  // namespace

bool profiler_calls_it(const std::string& kernel, const std::string& listed) {
    const std::string wanted = join(words_of_kernel(kernel), "");
    const std::vector<std::string> words = words_of_kernel(listed);
    if (wanted.empty() || words.empty()) return false;
    // A call through aclnn is listed as aclnnAdd_AddAiCore_Add: the interface, the step, and the operator.
    if (words.front().starts_with("aclnn"))
        return words.back() == wanted || (words.size() == 1 && words[0] == "aclnn" + wanted);
    std::string beginning;
    for (auto word = words.begin(); word != words.end(); ++word) {
        beginning += *word;
        if (beginning == wanted) return std::all_of(word + 1, words.end(), is_added_word);
    }
    return false;
}

}  // namespace ascsim
