#include "sim/compiler/build/linker_names.h"

#include <cxxabi.h>
#include <fmt/core.h>

#include <cstdlib>
#include <memory>

#include "sim/compiler/build/vendor_names.h"

namespace ascsim {

std::string demangled(const std::string& symbol) {
    if (!symbol.starts_with("_Z")) return symbol;
    const std::unique_ptr<char, decltype(&std::free)> name(
        abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free);
    return name ? name.get() : symbol;
}

Diagnostic explain_undefined_symbol(const std::string& symbol) {
    const std::string name = demangled(symbol);
    if (name.starts_with("AscendC::") || is_vendor_name(name.substr(0, name.find('(')))) return not_supported(name);
    return {Code::CompileError, fmt::format("undefined reference to {}", name), "add the source file that defines it"};
}

}  // namespace ascsim
