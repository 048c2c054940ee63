// The functions that device code cannot call: the user's host functions, and the C and C++ libraries.
#include <llvm/ADT/DenseSet.h>

#include <array>

#include "sim/compiler/frontend/rules/review.h"

namespace ascsim {
namespace {

constexpr DeviceRule kHostFunction{"device code cannot call {}, which is a host function",
                                   "declare it with __aicore__"};
constexpr DeviceRule kHeap{"device code has no heap, so it cannot use {}",
                           "use a local array of fixed size, or a TBuf"};
constexpr DeviceRule kMathLibrary{"device code cannot call {}: it has no math library",
                                  "use a vector call such as Exp or Ln on a tensor, or compute the value in host code"};
constexpr DeviceRule kInputOutput{"device code cannot use {}: it has no files or streams",
                                  "print with AscendC::printf or DumpTensor"};
constexpr DeviceRule kMemoryFunction{"device code cannot call {}: it has no C library",
                                     "write a loop, or use DataCopy or Duplicate on tensors"};
constexpr DeviceRule kStandardLibrary{
    "device code cannot use {}: the standard library is host code",
    "use plain arrays and your own __aicore__ functions, or AscendC::Std, which has min, max and tuple"};

struct LibraryRow {
    /// Names of functions, or of the classes whose members they are, each between spaces.
    std::string_view names;
    /// Null if device code may call them.
    const DeviceRule* rule;
};

constexpr std::array kLibraryRows{
    // The device compiler has its own abs, sqrt, printf and assert, and the others are built into Clang.
    LibraryRow{" abs sqrt printf __assert_fail move forward addressof initializer_list ", nullptr},
    LibraryRow{" malloc calloc realloc free aligned_alloc posix_memalign make_unique make_shared ", &kHeap},
    LibraryRow{" memcpy memmove memset memcmp strlen strcmp strcpy ", &kMemoryFunction},
    LibraryRow{" fopen fclose fread fwrite fprintf fflush fputs puts putchar scanf endl basic_ostream basic_istream "
               "basic_ofstream basic_ifstream basic_fstream ",
               &kInputOutput},
};

/// A member function goes by its class.
const clang::NamedDecl& known_as(const clang::FunctionDecl& function) {
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    return method != nullptr ? *method->getParent() : static_cast<const clang::NamedDecl&>(function);
}

const DeviceRule* library_rule(const clang::FunctionDecl& function, const clang::SourceManager& sources) {
    const std::string name = known_as(function).getNameAsString();
    for (const LibraryRow& row : kLibraryRows) {
        if (row.names.find(" " + name + " ") != std::string_view::npos) return row.rule;
    }
    const std::string header = location_of(sources, function.getLocation()).file;
    return header.ends_with("/cmath") || header.ends_with("/mathcalls.h") ? &kMathLibrary : &kStandardLibrary;
}

std::string library_name(const clang::FunctionDecl& function) {
    const clang::NamedDecl& named = known_as(function);
    const bool in_namespace = !named.getDeclContext()->getRedeclContext()->isTranslationUnit();
    return (in_namespace ? "std::" : "") + named.getNameAsString();
}

using NamePlaces = llvm::DenseSet<clang::SourceLocation>;

void add_name_places(const clang::Stmt& statement, const clang::ASTContext& context, NamePlaces& places) {
    if (const auto* expression = llvm::dyn_cast<clang::Expr>(&statement)) places.insert(expression->getExprLoc());
    if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&statement)) places.insert(name->getLocation());
    for (const clang::Stmt* part : parts_of(statement, context, Branches::All)) add_name_places(*part, context, places);
}

/// After `using namespace std`, these are the standard library's here, but the built-in ones on the device.
bool is_plain_min_or_max(const clang::Stmt& statement) {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&statement);
    if (name == nullptr || name->hasQualifier()) return false;
    const clang::IdentifierInfo* word = name->getDecl()->getIdentifier();
    return word != nullptr && (word->isStr("min") || word->isStr("max"));
}

/// Where a function names a constexpr function that the device does not call.
NamePlaces places_without_call(const Review& review, const clang::FunctionDecl& function) {
    NamePlaces places;
    visit_code(function, [&](const clang::Stmt& statement) {
        const bool folded = llvm::isa<clang::CallExpr, clang::CXXConstructExpr>(statement) &&
                            review.is_constant(llvm::cast<clang::Expr>(statement));
        if (folded || is_plain_min_or_max(statement)) add_name_places(statement, review.context, places);
        return !folded;
    });
    return places;
}

/// Shipped kernels have members whose default constructor lacks __aicore__.
bool makes_member(const clang::FunctionDecl& user, const clang::FunctionDecl& callee) {
    const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&callee);
    return constructor != nullptr && constructor->isDefaultConstructor() && llvm::isa<clang::CXXConstructorDecl>(user);
}

void check_use(Review& review, const clang::FunctionDecl& user, const Use& use) {
    const clang::FunctionDecl& callee = *use.function;
    if (callee.isReplaceableGlobalAllocationFunction()) {
        const clang::OverloadedOperatorKind kind = callee.getOverloadedOperator();
        return review.report(kHeap, use.place, kind == clang::OO_New || kind == clang::OO_Array_New ? "new" : "delete");
    }
    const FileOrigin origin = review.origin(callee);
    if (origin == FileOrigin::Ours || runs_on_device(callee) || callee.isReservedGlobalPlacementOperator()) return;
    if (origin == FileOrigin::User && makes_member(user, callee)) return;
    const DeviceRule* rule = origin == FileOrigin::User ? &kHostFunction : library_rule(callee, review.sources);
    // Threads have a library of their own, whose functions have the C library's names.
    const bool is_plain_function = origin != FileOrigin::User && !llvm::isa<clang::CXXMethodDecl>(callee);
    if (!review.runs_on_scalar_unit(user) && is_plain_function && rule != &kHeap && rule != &kInputOutput) return;
    if (rule == nullptr || (callee.isConstexpr() && places_without_call(review, user).contains(use.place))) return;
    review.report(*rule, use.place, origin == FileOrigin::User ? callee.getNameAsString() : library_name(callee));
}

}  // namespace

void check_calls(Review& review) {
    const auto& nodes = review.reach(Branches::All).functions();
    for (const clang::FunctionDecl* function : review.functions(Branches::All, Runner::Any)) {
        for (const Use& use : nodes.find(function)->second.uses) check_use(review, *function, use);
    }
}

}  // namespace ascsim
