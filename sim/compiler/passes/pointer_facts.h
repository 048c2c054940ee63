// What can be proved about pointers across the functions of a module.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Module.h>

namespace ascsim {

/// Finds the pointers that can only point to the stack or to a global, as the `this` of a kernel's class does.
class PrivatePointers {
public:
    explicit PrivatePointers(const llvm::Module& module);

    bool contains(const llvm::Value& pointer) const;

private:
    /// Those that every caller gives such a pointer.
    llvm::DenseSet<const llvm::Argument*> parameters_;
};

/// What a function, and those that it hands it on to, do with a reference to a number.
struct ReferenceUse {
    /// Also true if it treats the reference as an object with members, or hands it to a function that we cannot see.
    bool may_write = false;
    /// Null if it is only copied or kept.
    const llvm::Type* loaded_as = nullptr;
};

class ReferenceUses {
public:
    ReferenceUse of(const llvm::Argument& reference);

private:
    ReferenceUse of_one(const llvm::Use& use);

    llvm::DenseMap<const llvm::Argument*, ReferenceUse> known_;
};

}  // namespace ascsim
