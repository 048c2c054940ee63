#include "sim/compiler/frontend/errors/error_record.h"

#include <clang/AST/DeclCXX.h>

#include <algorithm>
#include <array>

#include "sim/base/text.h"

namespace ascsim {
namespace {

constexpr std::size_t kLongestCompilerMessage = 400;

template <class Pointer>
Pointer pointer_argument(const clang::Diagnostic& report, unsigned index) {
    return reinterpret_cast<Pointer>(report.getRawArg(index));  // NOLINT(performance-no-int-to-ptr)
}

/// With the user's names for the types that are Clang's own here.
std::string with_device_type_names(std::string text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kNames{
        {{" (aka '__fp16')", ""}, {" (aka '__bf16')", ""}, {"__fp16", "half"}, {"__bf16", "bfloat16_t"}}};
    for (const auto& [clangs, users] : kNames) {
        for (std::size_t at = text.find(clangs); at != std::string::npos; at = text.find(clangs, at)) {
            text.replace(at, clangs.size(), users);
        }
    }
    return text;
}

void read_argument(const clang::Diagnostic& report, unsigned index, Message& message) {
    using Engine = clang::DiagnosticsEngine;
    const clang::DeclContext* scope = nullptr;
    switch (report.getArgKind(index)) {
        case Engine::ak_std_string: message.names.push_back(report.getArgStdStr(index)); break;
        case Engine::ak_c_string: message.names.emplace_back(llvm::StringRef(report.getArgCStr(index))); break;
        case Engine::ak_identifierinfo:
            if (const auto* name = report.getArgIdentifier(index)) message.names.emplace_back(name->getName());
            break;
        case Engine::ak_declarationname:
            message.names.push_back(
                clang::DeclarationName::getFromOpaqueInteger(report.getRawArg(index)).getAsString());
            break;
        case Engine::ak_nameddecl:
            if (message.declaration == nullptr) {
                message.declaration = pointer_argument<const clang::NamedDecl*>(report, index);
            }
            break;
        case Engine::ak_declcontext: scope = pointer_argument<const clang::DeclContext*>(report, index); break;
        case Engine::ak_qualtype: {
            const auto type = clang::QualType::getFromOpaquePtr(pointer_argument<const void*>(report, index));
            if (!type.isNull()) scope = type->getAsTagDecl();
            break;
        }
        default: break;
    }
    if (message.scope == nullptr) message.scope = scope;
}

}  // namespace

const Message* ErrorRecord::note(unsigned wanted) const {
    const auto found = std::find_if(notes.begin(), notes.end(), [&](const Message& one) { return one.id == wanted; });
    return found == notes.end() ? nullptr : &*found;
}

Message read_message(const clang::Diagnostic& report) {
    llvm::SmallString<kLongestCompilerMessage> text;
    report.FormatDiagnostic(text);
    Message message{report.getID(), to_utf8(text.substr(0, kLongestCompilerMessage)), report.getLocation()};
    if (text.size() > kLongestCompilerMessage) message.text += "...";
    message.text = with_device_type_names(std::move(message.text));
    for (unsigned i = 0; i < report.getNumArgs(); ++i) read_argument(report, i, message);
    if (report.getNumFixItHints() > 0) message.correction = report.getFixItHint(0).CodeToInsert;
    return message;
}

}  // namespace ascsim
