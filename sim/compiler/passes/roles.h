// Sorts a module's functions by where they run, and by who wrote them.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

#include <cstdint>
#include <vector>

namespace ascsim {

enum class Role : std::uint8_t {
    /// No core runs it.
    Host,
    /// The user's device code, and whatever it calls that is not ours.
    Kernel,
    /// Ours, and may work in place on UB or GM, as the operators of an element type do.
    Element,
    /// Ours, and reaches UB and GM only by calling the simulator.
    Library,
};

class Roles {
public:
    /// Reads the module's annotations, and erases them.
    explicit Roles(llvm::Module& module);

    Role of(const llvm::Function& function) const { return roles_.lookup(&function); }
    bool is_ours(const llvm::Function& function) const { return of(function) >= Role::Element; }
    bool is_entry(const llvm::Function& function) const { return entries_.contains(&function); }
    bool is_vector_function(const llvm::Function& function) const { return vector_functions_.contains(&function); }
    /// False for a function that only counts as device code because device code calls it.
    bool is_annotated(const llvm::Function& function) const { return annotated_.contains(&function); }
    /// Every definition but the host's. It is valid until a function is erased.
    const std::vector<llvm::Function*>& device_functions() const { return device_functions_; }

private:
    void read_annotations(llvm::Module& module);
    void add(llvm::Function& function, Role role);

    llvm::DenseMap<const llvm::Function*, Role> roles_;
    llvm::DenseSet<const llvm::Function*> entries_;
    llvm::DenseSet<const llvm::Function*> annotated_;
    llvm::DenseSet<const llvm::Function*> vector_functions_;
    std::vector<llvm::Function*> device_functions_;
};

/// Null unless the call goes straight to a function that this module defines.
llvm::Function* defined_callee(const llvm::CallBase& call);

}  // namespace ascsim
