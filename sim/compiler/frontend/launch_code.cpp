#include "sim/compiler/frontend/launch_code.h"

#include <clang/Sema/Lookup.h>
#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// ACLRT_LAUNCH_KERNEL takes pointers as void*, the host's numbers by value, and anything else by its address.
std::string stub_head(const EntryOutline& entry) {
    std::vector<std::string> parameters{"uint32_t ascsim_blocks", "void* ascsim_stream"};
    for (const ParameterOutline& parameter : entry.parameters) {
        const TypeLayout& type = parameter.layout;
        const bool by_value =
            type.kind == TypeLayout::Kind::Number && type.dtype != DType::Half && type.dtype != DType::Bfloat16;
        parameters.push_back(fmt::format("{} {}", by_value ? name_of(type.dtype) : "const void*", parameter.name));
    }
    return fmt::format("uint32_t aclrtlaunch_{}({})", entry.name, join(parameters));
}

}  // namespace

std::string thunk_name(const EntryOutline& entry) {
    std::string name = fmt::format("ascsim_entry_{}{}", entry.scope, entry.name);
    std::ranges::replace(name, ':', '_');
    return name;
}

std::string thunk_text(const EntryOutline& entry, const std::string& function) {
    // Template arguments may be names of the entry's own namespace.
    const std::string own_names =
        entry.scope.empty() ? "" : fmt::format("using namespace ::{};", entry.scope.substr(0, entry.scope.size() - 2));
    return fmt::format(
        "extern \"C\" __attribute__((used)) void {}(const void* ascsim_arguments) {{ {}\n"
        "    auto* ascsim_entry = &::{}{}; ::ascsim_glue::call(ascsim_entry, ascsim_arguments); }}\n",
        thunk_name(entry), own_names, entry.scope, function);
}

std::string launch_stub_text(const EntryOutline& entry, const std::string& function) {
    std::vector<std::string> values{fmt::format("&::{}{}", entry.scope, function)};
    for (const ParameterOutline& parameter : entry.parameters) values.push_back(parameter.name);
    return fmt::format(
        "extern \"C\" __attribute__((weak)) {} {{\n"
        "    ::ascsim_glue::configure(ascsim_blocks, 0, ascsim_stream); ::ascsim_glue::call_from_stub({}); return 0; "
        "}}\n",
        stub_head(entry), join(values));
}

std::string launch_header_text(const EntryOutline& entry) {
    return fmt::format("#pragma once\n#include \"acl/acl.h\"\nextern \"C\" {};\n", stub_head(entry));
}

/// Its body becomes `{ if (ascsim_launched(entry, parameters...)) return; body }`.
void make_entry_launch_itself(clang::Sema& sema, clang::FunctionDecl& entry) {
    clang::ASTContext& context = sema.Context;
    clang::Stmt* body = entry.getBody();
    const clang::SourceLocation place = body->getBeginLoc();
    const clang::Sema::SynthesizedFunctionScope scope(sema, &entry);

    clang::LookupResult glue(sema, &context.Idents.get("ascsim_launched"), place, clang::Sema::LookupOrdinaryName);
    sema.LookupQualifiedName(glue, context.getTranslationUnitDecl());
    std::vector<clang::Expr*> arguments{sema.BuildDeclRefExpr(&entry, entry.getType(), clang::VK_LValue, place)};
    for (clang::ParmVarDecl* parameter : entry.parameters()) {
        arguments.push_back(
            sema.BuildDeclRefExpr(parameter, parameter->getType().getNonReferenceType(), clang::VK_LValue, place));
    }
    clang::ExprResult call = sema.BuildDeclarationNameExpr({}, glue, false);
    if (call.isUsable()) call = sema.BuildCallExpr(nullptr, call.get(), place, arguments, place);
    if (call.isUsable()) call = sema.ActOnFinishFullExpr(call.get(), false);
    if (!call.isUsable()) return;

    clang::Stmt* test =
        clang::IfStmt::Create(context, place, clang::IfStatementKind::Ordinary, nullptr, nullptr, call.get(), place,
                              place, clang::ReturnStmt::Create(context, place, nullptr, nullptr));
    entry.setBody(clang::CompoundStmt::Create(context, {test, body}, {}, place, body->getEndLoc()));
}

}  // namespace ascsim
