#include "sim/compiler/frontend/tiling_struct.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/compiler/frontend/facts/entries.h"
#include "sim/compiler/frontend/facts/layouts.h"
#include "sim/compiler/frontend/places.h"
#include "sim/compiler/tokens/tiling_words.h"

namespace ascsim {
namespace {

constexpr std::string_view kGeneratedTilingStruct = "RunFileTiling";

std::string member_declarations(const std::vector<TilingField>& fields) {
    std::string text;
    for (const TilingField& field : fields) {
        text += field.fields.empty() ? field.type : fmt::format("struct {{ {}}}", member_declarations(field.fields));
        text +=
            field.length == 0 ? fmt::format(" {}; ", field.name) : fmt::format(" {}[{}]; ", field.name, field.length);
    }
    return text;
}

bool holds_api_object(const clang::CXXRecordDecl& record) {
    if (!record.hasDefinition()) return false;
    if (llvm::is_contained({"TPipe", "GlobalTensor", "LocalTensor", "TQue", "TBuf"}, record.getNameAsString()))
        return true;
    const auto holds = [&](clang::QualType type) {
        const clang::CXXRecordDecl* inner = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
        return type->isPointerType() || type->isReferenceType() || (inner != nullptr && holds_api_object(*inner));
    };
    return llvm::any_of(record.fields(), [&](const clang::FieldDecl* field) { return holds(field->getType()); }) ||
           llvm::any_of(record.bases(), [&](const clang::CXXBaseSpecifier& base) { return holds(base.getType()); });
}

/// Of a struct or an alias of one that a GET_TILING_DATA could be meant for; else null.
const clang::CXXRecordDecl* tiling_record_of(const clang::Decl& declaration) {
    const auto* named = llvm::dyn_cast<clang::TypeDecl>(&declaration);
    if (named == nullptr || !is_named_as_tiling(*named)) return nullptr;
    const clang::CXXRecordDecl* record = named->getASTContext().getTypeDeclType(named)->getAsCXXRecordDecl();
    if (record == nullptr || record->getName() == llvm::StringRef(kGeneratedTilingStruct)) return nullptr;
    return is_plain_data(*record) && !llvm::isa<clang::ClassTemplateSpecializationDecl>(declaration) ? record : nullptr;
}

bool has_members(const clang::CXXRecordDecl& record, const std::vector<std::string>& names) {
    clang::ASTContext& context = record.getASTContext();
    return std::ranges::all_of(names, [&](const std::string& name) {
        return record.getDefinition()->hasMemberName(&context.Idents.get(name));
    });
}

}  // namespace

bool is_plain_data(const clang::CXXRecordDecl& record) {
    const clang::CXXRecordDecl* definition = record.getDefinition();
    return definition != nullptr && !definition->isInvalidDecl() && !definition->isDependentType() &&
           !definition->isEmpty() && !definition->isLambda() && !holds_api_object(*definition);
}

bool is_named_as_tiling(const clang::NamedDecl& declaration) {
    return declaration.getIdentifier() != nullptr && declaration.getName().contains_insensitive("tiling");
}

std::string TilingStructs::translate(Words& words, const TokenStream& tokens) {
    apply_registered_tiling(words);
    literal_keys_ = drop_branches_of_other_keys(words);
    const std::vector<OpenTiling> open = open_tilings(words);
    readers_.resize(open.size(), {.type = options_.default_struct});
    for (std::size_t i = 0; i < open.size(); ++i) {
        const std::size_t at = open[i].word;
        Reader& reader = readers_[i];
        reader.variable = tokens.place_of(words.all()[std::min(at + 1, words.size() - 1)].token);
        reader.members = open[i].members;
        words.replace(at, at + 1, {words.inserted(reader.type.empty() ? kGeneratedTilingStruct : reader.type, at)});
    }
    words.apply();
    if (!is_generated()) return {};
    std::string text =
        fmt::format("struct {} {{ {}}};\n", kGeneratedTilingStruct, member_declarations(options_.fields));
    for (const std::string_view name : undeclared_tiling_types(words)) {
        text += fmt::format("using {} = {};\n", name, kGeneratedTilingStruct);
    }
    return text;
}

bool TilingStructs::is_generated() const {
    return std::ranges::any_of(readers_, [](const Reader& reader) { return reader.type.empty(); });
}

/// If a kernel only passes the variable on, a struct fits if the kernel uses it.
bool TilingStructs::find_own_structs(const std::vector<clang::Decl*>& declarations) {
    bool found = false;
    for (const bool only_used : {true, false}) {
        for (const clang::Decl* declaration : declarations) {
            const clang::CXXRecordDecl* record = tiling_record_of(*declaration);
            if (record == nullptr || (only_used && !declaration->isReferenced())) continue;
            for (Reader& reader : readers_) {
                if (!reader.type.empty() || (!only_used && reader.members.empty())) continue;
                if (!has_members(*record, reader.members)) continue;
                const auto& named = llvm::cast<clang::NamedDecl>(*declaration);
                reader.type = fmt::format("::{}{}", scope_of(named), named.getNameAsString());
                found = true;
            }
        }
    }
    return found;
}

std::vector<std::string> TilingStructs::members_read_from(const clang::VarDecl& variable) const {
    const auto reader = std::ranges::find(readers_, variable.getLocation(), &Reader::variable);
    return reader == readers_.end() ? std::vector<std::string>() : reader->members;
}

}  // namespace ascsim
