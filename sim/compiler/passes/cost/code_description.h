// Lists the operations of the device's views, each with its step and its line, as a CodeTable.
#pragma once

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Function.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/runtime/code_table.h"

namespace ascsim {

class CodeDescription {
public:
    /// The step of each mark that counts.
    using Marks = llvm::MapVector<const llvm::Instruction*, std::uint32_t>;

    explicit CodeDescription(std::uint32_t steps) : copies_(steps), costly_(steps) {}

    /// The view's steps count from `first`.
    void add(llvm::Function& view, std::uint32_t first);

    /// Whether the kernel needs to count the step.
    bool costs(std::uint32_t step) const { return costly_[step]; }
    std::string table() const;

private:
    void add(const llvm::BasicBlock& block, const Marks& marks);
    void add(const llvm::Instruction& instruction);
    void await_results_used_later(const llvm::BasicBlock& block);
    std::uint32_t emit(ScalarOperation::Kind kind, std::uint32_t first, std::uint32_t second);
    void note_line(const llvm::Instruction& instruction);

    std::vector<ScalarOperation> operations_;
    std::vector<CodeTable::Line> lines_{{}};
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> line_numbers_;
    std::string names_;
    llvm::DenseMap<const llvm::MDNode*, std::uint32_t> name_offsets_;
    /// For each step, the marks that count, and whether it has operations.
    std::vector<std::uint32_t> copies_;
    llvm::BitVector costly_;

    // Within a block.
    const llvm::Loop* loop_ = nullptr;
    std::optional<std::uint32_t> step_;
    std::uint32_t line_ = 0;
    /// The operation that gives each value.
    llvm::DenseMap<const llvm::Value*, std::uint32_t> results_;
};

}  // namespace ascsim
