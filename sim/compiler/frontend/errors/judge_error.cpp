#include "sim/compiler/frontend/errors/judge_error.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>
#include <fmt/core.h>

#include "sim/base/text.h"
#include "sim/compiler/build/open_libraries.h"
#include "sim/compiler/build/vendor_names.h"
#include "sim/compiler/frontend/errors/address_space_clash.h"
#include "sim/compiler/frontend/errors/missing_names.h"
#include "sim/compiler/frontend/errors/own_declarations.h"
#include "sim/compiler/frontend/places.h"

namespace ascsim {
namespace {

bool is_about_assembly(unsigned id) {
    using Ids = clang::DiagnosticIDs;
    return Ids::getCategoryNumberForDiag(id) == Ids::getCategoryNumberForDiag(clang::diag::err_asm_incomplete_type);
}

Diagnostic judge_missing_header(const ErrorRecord& error) {
    const std::string& header = error.names.at(0);
    if (const auto hint = open_library_hint(header)) return {Code::CompileError, error.text, *hint};
    if (is_vendor_name(header)) return not_supported(fmt::format("the header {}", header));
    return {Code::CompileError, error.text, "add its folder with `include_dirs` or -I"};
}

/// Our headers mark the forms that the manual has and we lack as unavailable.
Diagnostic judge_unavailable(const ErrorRecord& error) {
    if (error.declaration == nullptr || !is_ours(*error.declaration)) return {Code::CompileError, error.text};
    std::string form = error.declaration->getQualifiedNameAsString();
    if (const clang::FunctionDecl* function = error.declaration->getAsFunction()) {
        std::vector<std::string> types;
        for (const clang::ParmVarDecl* parameter : function->parameters()) {
            types.push_back(parameter->getType().getAsString(function->getASTContext().getPrintingPolicy()));
        }
        form += fmt::format("({})", join(types));
    }
    Diagnostic diagnostic = not_supported(form);
    if (!error.names.empty()) diagnostic.message += ": " + error.names[0];
    return diagnostic;
}

std::string hint_for_unmatched_call(const ErrorRecord& error, const clang::SourceManager& sources) {
    const auto is_our_candidate = [&](const Message& note) {
        return note.place.isValid() && origin_of(sources, note.place) == FileOrigin::Ours &&
               !sources.getFilename(sources.getFileLoc(note.place)).starts_with(kGeneratedFolder);
    };
    if (error.names.empty() || llvm::none_of(error.notes, is_our_candidate)) return {};
    const std::string& call = error.names[0];
    if (error.note(clang::diag::note_ovl_candidate_inconsistent_deduction) != nullptr) {
        return fmt::format(
            "the tensors and scalars of {} must have the same element type: convert a scalar with static_cast, and a "
            "tensor with Cast or ReinterpretCast",
            call);
    }
    return fmt::format(
        "compare the arguments with the manual's prototypes of {} for this chip. If the device compiler accepts them, "
        "this form is missing from ascsim",
        call);
}

Diagnostic judge_parse_error(const ErrorRecord& error, const clang::Sema& sema) {
    if (auto missing = judge_missing_name(error, sema)) return *missing;
    if (is_address_space_clash(error, sema)) {
        return {Code::Unsupported,
                "overloads or specialisations that differ only in address spaces, such as __gm__, are not supported",
                "give them different names"};
    }
    switch (error.id) {
        case clang::diag::err_unavailable:
        case clang::diag::err_unavailable_message: return judge_unavailable(error);
        case clang::diag::err_ovl_no_viable_function_in_call:
        case clang::diag::err_ovl_no_viable_member_function_in_call:
            return {Code::CompileError, error.text, hint_for_unmatched_call(error, sema.getSourceManager())};
        default: return {Code::CompileError, error.text};
    }
}

}  // namespace

Diagnostic judge_error(const ErrorRecord& error, const clang::Sema* sema) {
    if (is_about_assembly(error.id)) return not_supported("inline assembly for the AI Core");
    switch (error.id) {
        case clang::diag::err_pp_file_not_found: return judge_missing_header(error);
        case clang::diag::err_invalid_utf8: return {Code::CompileError, error.text, "save the file as UTF-8"};
        case clang::diag::err_character_not_allowed:
        case clang::diag::err_character_not_allowed_identifier:
            return {Code::CompileError, error.text, "retype the line, because the character may be invisible"};
        default: return sema != nullptr ? judge_parse_error(error, *sema) : Diagnostic{Code::CompileError, error.text};
    }
}

}  // namespace ascsim
