#include "sim/compiler/frontend/facts/core_work.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

#include "sim/compiler/frontend/facts/live_code.h"
#include "sim/compiler/frontend/places.h"

namespace ascsim {
namespace {

constexpr llvm::StringRef kCubeCalls[] = {"Mmad", "LoadData", "Fixpipe"};
constexpr llvm::StringRef kCubeBuiltIns[] = {"mad", "load_cbuf_to_c", "copy_matrix_cc_to_"};
constexpr llvm::StringRef kUbPositions[] = {"VECIN", "VECOUT", "VECCALC", "UB"};
constexpr llvm::StringRef kVectorFolders[] = {"/ascsim/simt/", "/ascsim/vector/", "/ascsim/library/"};

/// With its forms, such as MmadWithSparse. The constructor of a struct of parameters does no work.
bool is_cube_call(const clang::FunctionDecl& function) {
    if (function.getIdentifier() == nullptr || function.isCXXClassMember()) return false;
    const auto starts = [&](llvm::StringRef start) { return function.getName().starts_with(start); };
    return llvm::any_of(kCubeCalls, starts) || llvm::any_of(kCubeBuiltIns, starts);
}

bool is_vector_call(const clang::FunctionDecl& function) {
    const std::string file = location_of(function.getASTContext().getSourceManager(), function.getLocation()).file;
    const auto is_operand = [](const clang::ParmVarDecl* parameter) {
        const clang::CXXRecordDecl* record = parameter->getType().getNonReferenceType()->getAsCXXRecordDecl();
        return parameter->getType()->isPointerType() ||
               (record != nullptr && (record->getName() == "LocalTensor" || record->getName() == "dim3"));
    };
    return llvm::any_of(kVectorFolders,
                        [&](llvm::StringRef folder) { return llvm::StringRef(file).contains(folder); }) &&
           !function.isCXXClassMember() && llvm::any_of(function.parameters(), is_operand);
}

/// Null unless the type is TPosition or Hardware.
const clang::EnumDecl* position_type(clang::QualType type) {
    const auto* named = type.isNull() ? nullptr : llvm::dyn_cast_or_null<clang::EnumDecl>(type->getAsTagDecl());
    if (named == nullptr || (named->getName() != "TPosition" && named->getName() != "Hardware")) return nullptr;
    return is_users(named->getASTContext().getSourceManager(), named->getLocation()) ? nullptr : named;
}

bool is_in_ub(clang::QualType type, const llvm::APSInt& value) {
    const clang::EnumDecl* positions = position_type(type);
    return positions != nullptr && llvm::any_of(positions->enumerators(), [&](const clang::EnumConstantDecl* one) {
               return llvm::is_contained(kUbPositions, one->getName()) &&
                      llvm::APSInt::isSameValue(one->getInitVal(), value);
           });
}

bool any_in_ub(const clang::TemplateArgumentList* arguments) {
    return arguments != nullptr && llvm::any_of(arguments->asArray(), [](const clang::TemplateArgument& one) {
               return one.getKind() == clang::TemplateArgument::Integral &&
                      is_in_ub(one.getIntegralType(), one.getAsIntegral());
           });
}

const clang::ClassTemplateSpecializationDecl* template_class_of(const clang::FunctionDecl& function) {
    return llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(function.getDeclContext());
}

/// As a queue's, a buffer's or an allocator's calls do.
bool has_position_in_ub(const clang::FunctionDecl& function) {
    const clang::ClassTemplateSpecializationDecl* owner = template_class_of(function);
    return any_in_ub(function.getTemplateSpecializationArgs()) ||
           (owner != nullptr && any_in_ub(&owner->getTemplateArgs()));
}

/// As a tensor that is placed by hand is made.
bool constructs_in_ub(const clang::Stmt& statement, const clang::ASTContext& context) {
    const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&statement);
    return construction != nullptr && llvm::any_of(construction->arguments(), [&](const clang::Expr* argument) {
               clang::Expr::EvalResult result;
               return position_type(argument->getType()) != nullptr && !argument->isValueDependent() &&
                      argument->EvaluateAsInt(result, context) && is_in_ub(argument->getType(), result.Val.getInt());
           });
}

/// The last argument of ascsim_matmul::Object says whether it is served. An object that is only made does no work.
void add_matmul_work(CoreWork& work, const clang::FunctionDecl& function) {
    const clang::ClassTemplateSpecializationDecl* owner = template_class_of(function);
    if (owner == nullptr || function.getIdentifier() == nullptr || owner->getName() != "Object" ||
        owner->getQualifiedNameAsString() != "ascsim_matmul::Object") {
        return;
    }
    work.cube = true;
    work.served_matmul = work.served_matmul || owner->getTemplateArgs().asArray().back().getAsIntegral().getBoolValue();
}

}  // namespace

CoreWork work_of(const LiveCode& code) {
    const clang::ASTContext& context = code.entry.getASTContext();
    CoreWork work;
    for (const clang::FunctionDecl* function : code.functions) add_matmul_work(work, *function);
    for (const auto& [function, place] : code.api_calls) {
        work.cube = work.cube || is_cube_call(*function);
        work.vector = work.vector || is_vector_call(*function) || has_position_in_ub(*function);
        const Location line = location_of(context.getSourceManager(), place);
        if (function->getIdentifier() != nullptr) work.calls.push_back(llvm::xxh3_64bits(line.file) + line.line);
    }
    std::ranges::sort(work.calls);
    work.calls.erase(std::unique(work.calls.begin(), work.calls.end()), work.calls.end());
    work.vector = work.vector || llvm::any_of(code.statements, [&](const clang::Stmt* statement) {
                      return constructs_in_ub(*statement, context);
                  });
    return work;
}

KernelType deduced_type(const CoreWork* on_vector, const CoreWork* on_cube) {
    if (on_vector == nullptr) return {1, 0};
    const CoreWork& cube = on_cube == nullptr ? *on_vector : *on_cube;
    if (!on_vector->cube && !cube.cube) return {0, 1};
    if (on_vector->served_matmul || cube.served_matmul) return {1, 2};
    // A call that only the vector cores make, such as a wait for the cube, is work of theirs too.
    const bool on_both = on_vector->vector || !std::ranges::includes(cube.calls, on_vector->calls);
    return {1, on_both && !cube.cube_only ? 2 : 0};
}

}  // namespace ascsim
