// Cuts the kernel's functions into steps, and numbers them as if each call were inlined.
//
// A function's steps count from a first number of its own. Those of an inlined callee follow at a fixed offset, so a
// function that is called from two places has two sets of steps, which may cost differently.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringSet.h>

#include <map>

#include "sim/compiler/passes/cost/api_effects.h"

namespace ascsim {

struct FunctionSteps {
    struct Start {
        llvm::Instruction* before = nullptr;
        /// Whether it follows a call that can take time, as opposed to starting a block.
        bool after_call = false;
    };

    /// Its own steps, which come first.
    std::vector<Start> starts;
    /// Where the steps of each inlined call begin.
    llvm::MapVector<llvm::CallBase*, std::uint32_t> inlined;
    /// Calls such as GetValue.
    std::vector<llvm::CallBase*> accesses;
    /// With those of the inlined calls.
    std::uint32_t size = 0;
    bool complete = false;

    /// The number of its first step when it is not inlined. Empty if it always is.
    std::optional<std::uint32_t> own_first;
    /// That, and the number at each place where it is inlined.
    std::vector<std::uint32_t> firsts;
};

class StepPlan {
public:
    StepPlan(const Roles& roles, ApiEffectsTable& effects);

    /// The functions that have steps, in the module's order.
    const std::vector<llvm::Function*>& functions() const { return functions_; }
    /// Null for any other function.
    const FunctionSteps* of(const llvm::Function& function) const;
    /// False for the standard library's, which the headers use too.
    bool is_users(const llvm::Function& function) const;
    std::uint32_t size() const { return size_; }

private:
    FunctionSteps& cut(llvm::Function& function);
    void cut(llvm::BasicBlock& block, FunctionSteps& steps, std::vector<llvm::CallBase*>& inlined);
    bool inlines(const llvm::CallBase& call, std::size_t steps_so_far);
    bool is_always_inlined(const llvm::Function& function) const;
    void place(const llvm::Function& function, std::uint32_t first);

    const Roles& roles_;
    ApiEffectsTable& effects_;
    std::vector<llvm::Function*> functions_;
    std::map<const llvm::Function*, FunctionSteps> steps_;
    llvm::StringSet<> users_files_;
    std::uint32_t size_ = 0;
};

}  // namespace ascsim
