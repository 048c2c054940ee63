// What the families of rules share: the code to judge, and the list of findings.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "models/arch/generation.h"
#include "sim/compiler/frontend/facts/thread_code.h"
#include "sim/compiler/frontend/places.h"
#include "sim/compiler/frontend/reach.h"

namespace ascsim {

struct DeviceRule {
    /// `{}` stands for the subject, such as a function's name.
    std::string_view message;
    std::string_view hint;
    Severity severity = Severity::Error;
};

/// Code that only SIMT threads run has its own arithmetic, pointers and stack, so some rules leave it out.
enum class Runner : std::uint8_t { ScalarUnit, Any };

class Review {
public:
    Review(const Reach& reach, const Generation& generation);

    const Reach& reach(Branches branches) const { return branches == Branches::All ? all_ : live_; }
    /// The user's functions that are compiled for the device. A host function is not one: its call is the fault.
    std::vector<const clang::FunctionDecl*> functions(Branches branches, Runner runner = Runner::ScalarUnit) const;
    bool runs_on_scalar_unit(const clang::FunctionDecl& function) const { return scalar_.contains(&function); }
    /// Visits the code of those functions, as visit_code does.
    void visit(Branches branches, llvm::function_ref<bool(const clang::Stmt&)> visitor,
               Runner runner = Runner::ScalarUnit) const;

    /// Ours if we declare it too, as we do printf.
    FileOrigin origin(const clang::Decl& declaration) const;
    /// What one of our macros expands to is not what the vendor's does.
    bool is_in_our_macro(clang::SourceLocation place) const;
    /// Whether the compiler works out the value itself.
    bool is_constant(const clang::Expr& expression) const;
    /// With the vendor's names, such as half and uint32_t.
    std::string type_name(clang::QualType type) const;

    /// Keeps one finding for each hint and line, and none for code that the user did not write.
    void report(const DeviceRule& rule, clang::SourceLocation place, std::string_view subject = {});
    /// By file and line.
    std::vector<Diagnostic> findings() const;

    const Generation& chip;
    const clang::ASTContext& context;
    const clang::SourceManager& sources;

private:
    const Reach& all_;
    Reach live_;
    llvm::DenseSet<const clang::FunctionDecl*> scalar_;
    /// By file, line and hint.
    std::map<std::tuple<std::string, int, std::string>, Diagnostic> findings_;
};

/// Whether device code may call a function of the user's.
bool runs_on_device(const clang::FunctionDecl& function);

/// One family of rules each, in the file of that name.
void check_address_spaces(Review& review);
void check_api_types(Review& review);
void check_calls(Review& review);
void check_functions(Review& review);
void check_language(Review& review);
void check_scalars(Review& review);
void check_stack(Review& review);

}  // namespace ascsim
