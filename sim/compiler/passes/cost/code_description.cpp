#include "sim/compiler/passes/cost/code_description.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include "sim/compiler/build/file_origin.h"
#include "sim/compiler/passes/cost/operation_kinds.h"
#include "sim/compiler/passes/cost/stand_ins.h"

namespace ascsim {
namespace {

template <class Record>
void append_records(std::string& bytes, const Record* records, std::size_t count) {
    bytes.append(reinterpret_cast<const char*>(records), count * sizeof(Record));
}

/// A loop's test has a copy in front of the loop, which runs less often than its step. So of a mark's copies, only
/// those in the innermost loop count.
CodeDescription::Marks counted_marks(const llvm::Function& view, const llvm::LoopInfo& loops, std::uint32_t first) {
    CodeDescription::Marks marks;
    llvm::DenseMap<std::uint32_t, unsigned> deepest;
    const auto depth_of = [&](const llvm::Instruction* mark) { return loops.getLoopDepth(mark->getParent()); };
    for (const llvm::Instruction& instruction : llvm::instructions(view)) {
        const auto* mark = llvm::dyn_cast<llvm::PseudoProbeInst>(&instruction);
        if (mark == nullptr) continue;
        const std::uint32_t step = marks[mark] = first + marked_step(*mark);
        deepest[step] = std::max(deepest.lookup(step), depth_of(mark));
    }
    marks.remove_if([&](const auto& mark) { return depth_of(mark.first) < deepest[mark.second]; });
    return marks;
}

}  // namespace

void CodeDescription::add(llvm::Function& view, std::uint32_t first) {
    const llvm::DominatorTree dominators(view);
    const llvm::LoopInfo loops(dominators);
    const Marks marks = counted_marks(view, loops, first);
    for (const auto& [mark, step] : marks) ++copies_[step];

    llvm::DenseMap<const llvm::BasicBlock*, std::optional<std::uint32_t>> last_steps;
    for (const llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&view)) {
        // A block without a mark is one that the optimiser has made, to guard a loop or to hold what it took out of
        // one. It runs about as often as the block before it in the same loop.
        loop_ = loops.getLoopFor(block);
        const llvm::DomTreeNode* before = dominators[block]->getIDom();
        while (before != nullptr && loops.getLoopFor(before->getBlock()) != loop_) before = before->getIDom();
        step_ = before == nullptr ? std::nullopt : last_steps.lookup(before->getBlock());
        add(*block, marks);
        last_steps[block] = step_;
    }
}

// Blocks that were merged run equally often, so the first mark stands for all. Only a call starts a new step, since
// what follows it must not be charged before it.
void CodeDescription::add(const llvm::BasicBlock& block, const Marks& marks) {
    const auto opening = llvm::find_if(block, [&](const llvm::Instruction& each) { return marks.contains(&each); });
    if (opening != block.end()) step_ = marks.lookup(&*opening);
    results_.clear();
    for (const llvm::Instruction& instruction : block) {
        const auto* mark = llvm::dyn_cast<llvm::PseudoProbeInst>(&instruction);
        if (mark == nullptr && step_) add(instruction);
        if (mark != nullptr && marks_return_of_call(*mark) && marks.contains(mark)) step_ = marks.lookup(mark);
    }
    if (step_) await_results_used_later(block);
}

void CodeDescription::add(const llvm::Instruction& instruction) {
    if (llvm::isa<llvm::PHINode>(instruction)) return;
    note_line(instruction);
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    for (const llvm::Value* operand : instruction.operands()) {
        const std::uint32_t input = results_.lookup(operand);
        if (input == 0) continue;
        if (second != 0) first = emit(ScalarOperation::Kind::Join, first, second);
        (first == 0 ? first : second) = input;
    }
    const Expansion expansion = expansion_of(instruction, loop_);
    std::uint32_t result =
        expansion.kinds.empty() && second != 0 ? emit(ScalarOperation::Kind::Join, first, second) : first;
    for (const ScalarOperation::Kind kind : expansion.kinds) {
        result = emit(kind, first, second);
        if (expansion.chained) first = result;
    }
    if (result != 0) results_[&instruction] = result;
}

/// Which block comes next is not known, so a block ends only when what it hands on is ready.
void CodeDescription::await_results_used_later(const llvm::BasicBlock& block) {
    for (const llvm::Instruction& instruction : block) {
        const std::uint32_t result = results_.lookup(&instruction);
        if (result != 0 && operations_[result - 1].kind != ScalarOperation::Kind::Await &&
            llvm::any_of(instruction.users(), [&](const llvm::User* user) {
                return llvm::isa<llvm::PHINode>(user) || llvm::cast<llvm::Instruction>(user)->getParent() != &block;
            })) {
            emit(ScalarOperation::Kind::Await, result, 0);
        }
    }
}

std::uint32_t CodeDescription::emit(ScalarOperation::Kind kind, std::uint32_t first, std::uint32_t second) {
    const bool is_idle = kind <= ScalarOperation::Kind::Await && first == 0;
    if (is_idle) return 0;
    operations_.push_back({kind, first, second, step_.value_or(0), line_});
    costly_.set(operations_.back().step);
    return static_cast<std::uint32_t>(operations_.size());
}

/// An instruction without a line takes that of the one before.
void CodeDescription::note_line(const llvm::Instruction& instruction) {
    const llvm::DILocation* place = instruction.getDebugLoc().get();
    if (place == nullptr || place->getLine() == 0) return;
    const auto [name, is_new_file] = name_offsets_.try_emplace(place->getFile(), names_.size());
    if (is_new_file) {
        const std::filesystem::path file =
            std::filesystem::path(place->getDirectory().str()) / place->getFilename().str();
        names_ += openable_form(file).native() + '\0';
    }
    const auto [line, is_new] = line_numbers_.try_emplace({name->second, place->getLine()}, lines_.size());
    if (is_new) lines_.push_back({name->second, place->getLine()});
    line_ = line->second;
}

std::string CodeDescription::table() const {
    const CodeTable head{costly_.size(), static_cast<std::uint32_t>(operations_.size()),
                         static_cast<std::uint32_t>(lines_.size())};
    std::string bytes;
    append_records(bytes, &head, 1);
    append_records(bytes, operations_.data(), operations_.size());
    append_records(bytes, copies_.data(), copies_.size());
    append_records(bytes, lines_.data(), lines_.size());
    return bytes + names_;
}

}  // namespace ascsim
