// What each function of our headers does, as far as the cost of a call of it depends on that.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include "sim/compiler/passes/roles.h"

namespace ascsim {

/// What a function of the simulator that a header calls stands for on the device.
enum class AbiUse : std::uint8_t {
    /// It is not one of the simulator's.
    None,
    /// A check of ours or a step of a vector function, which the scalar unit has no code for.
    Check,
    Load,
    Store,
    /// They give a pointer: to an element that is about to be used, and to a tensor's start.
    Element,
    Pointer,
    LoadTiling,
    Instruction,
    /// It fills in the tensor that it is given.
    FillsTensor,
    Other,
};

AbiUse abi_use_of(const llvm::Function& function);

/// With all that the function calls.
struct ApiEffects {
    bool issues_instructions = false;
    bool accesses_elements = false;
    /// Whether the simulator charges for it, or it calls something that cannot be seen.
    bool calls_out = false;
    bool has_loops = false;
    std::size_t branches = 0;

    /// A view of a tensor, an access, a parameter struct or a formula such as CeilDiv. The device has the same few
    /// operations for it, so it counts as the caller's own code.
    bool is_transparent() const;
};

class ApiEffectsTable {
public:
    explicit ApiEffectsTable(const Roles& roles) : roles_(roles) {}

    ApiEffects of(const llvm::Function& function);
    /// Whether the function may change what the parameter points to.
    bool writes_through(const llvm::Argument& parameter);

private:
    void add_call(ApiEffects& effects, const llvm::CallBase& call);
    bool writes_through(const llvm::CallBase& call, unsigned argument);

    const Roles& roles_;
    llvm::DenseMap<const llvm::Function*, ApiEffects> effects_;
    llvm::DenseMap<const llvm::Argument*, bool> writes_;
};

/// The function that a call goes to, also through an alias. Null for a call through a pointer.
llvm::Function* callee_of(const llvm::CallBase& call);

}  // namespace ascsim
