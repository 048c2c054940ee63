#include "sim/compiler/frontend/errors/double_definition.h"

#include <fmt/core.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/ObjectFile.h>

#include <filesystem>
#include <map>

#include "sim/compiler/build/linker_names.h"

namespace ascsim {
namespace {

using llvm::object::SymbolRef;

bool is_sole_definition(const SymbolRef& symbol) {
    constexpr std::uint32_t kAsked = SymbolRef::SF_Global | SymbolRef::SF_Weak | SymbolRef::SF_Undefined;
    return (llvm::cantFail(symbol.getFlags()) & kAsked) == SymbolRef::SF_Global;
}

/// Line tables know no variables, so for one of those it is the source as a whole.
Location definition_place(const SymbolRef& symbol) {
    const std::unique_ptr<llvm::DWARFContext> debug = llvm::DWARFContext::create(*symbol.getObject());
    if (debug->getNumCompileUnits() == 0) return {};
    llvm::DWARFUnit& unit = *debug->getUnitAtIndex(0);
    const llvm::object::SectionedAddress address{llvm::cantFail(symbol.getAddress()),
                                                 llvm::cantFail(symbol.getSection())->getIndex()};
    constexpr auto kWholePath = llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath;
    llvm::DILineInfo line;
    const auto* table = debug->getLineTableForUnit(&unit);
    if (table != nullptr && table->getFileLineInfoForAddress(address, "/", kWholePath, line)) {
        return {line.FileName, static_cast<int>(line.Line)};
    }
    return {std::filesystem::path("/") / unit.getUnitDIE().getShortName()};
}

}  // namespace

std::optional<Diagnostic> find_double_definition(const std::vector<std::string_view>& objects) {
    std::vector<std::unique_ptr<llvm::object::ObjectFile>> files;
    std::map<std::string, SymbolRef> defined;
    for (const std::string_view bytes : objects) {
        files.push_back(llvm::cantFail(llvm::object::ObjectFile::createObjectFile({bytes, "object"})));
        for (const SymbolRef& symbol : files.back()->symbols()) {
            if (!is_sole_definition(symbol)) continue;
            const auto [first, is_new] = defined.try_emplace(llvm::cantFail(symbol.getName()).str(), symbol);
            if (is_new) continue;
            Location earlier = definition_place(first->second);
            earlier.note = "the other definition";
            return Diagnostic{Code::CompileError,
                              fmt::format("{} is defined in two sources", demangled(first->first)),
                              "keep one definition, or mark it `inline` if it is in a header",
                              {definition_place(symbol), earlier}};
        }
    }
    return std::nullopt;
}

}  // namespace ascsim
