#include "sim/compiler/passes/cost/code_description.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "sim/compiler/build/file_origin.h"
#include "sim/compiler/passes/cost/operation_kinds.h"
#include "sim/compiler/passes/cost/stand_ins.h"

namespace ascsim {
namespace {

template <class Record>
void append_records(std::string& bytes, const Record* records, std::size_t count) {
    bytes.append(reinterpret_cast<const char*>(records), count * sizeof(Record));
}

}  // namespace

void CodeDescription::add(llvm::Function& view, std::uint32_t first) {
    llvm::DenseMap<const llvm::BasicBlock*, std::optional<std::uint32_t>> last_steps;
    for (const llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&view)) {
        // A block without a mark is one that the optimiser has made, to hold what it took out of a loop.
        const llvm::BasicBlock* next = block->getSingleSuccessor();
        const bool leads_on = next != nullptr && !last_steps.contains(next);
        const llvm::BasicBlock* before = block->getSinglePredecessor();
        const bool leaves_loop = before != nullptr && llvm::any_of(llvm::successors(before), [&](const auto* other) {
                                     return last_steps.contains(other);
                                 });
        add(*block, first, leads_on && !leaves_loop ? last_steps.lookup(before) : std::nullopt);
        last_steps[block] = step_;
    }
}

// Blocks that were merged run equally often, so the first mark stands for all. Only a call starts a new step, since
// what follows it must not be charged before it. A mark that unrolling has copied counts once: its step still runs
// once for each copy.
void CodeDescription::add(const llvm::BasicBlock& block, std::uint32_t first, std::optional<std::uint32_t> fallback) {
    const auto is_mark = [](const llvm::Instruction& each) { return llvm::isa<llvm::PseudoProbeInst>(each); };
    const auto opening = llvm::find_if(block, is_mark);
    const auto take = [&](const llvm::Instruction& mark) {
        const std::uint32_t step = first + marked_step(llvm::cast<llvm::PseudoProbeInst>(mark));
        step_ = marked_[step] ? std::nullopt : std::optional(step);
        marked_.set(step);
    };
    step_ = fallback;
    if (opening != block.end()) take(*opening);
    results_.clear();
    for (const llvm::Instruction& instruction : block) {
        if (!is_mark(instruction)) {
            if (step_) add(instruction);
        } else if (&instruction != &*opening &&
                   (!step_ || marks_return_of_call(llvm::cast<llvm::PseudoProbeInst>(instruction)))) {
            take(instruction);
        }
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
    const Expansion expansion = expansion_of(instruction);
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
    append_records(bytes, lines_.data(), lines_.size());
    return bytes + names_;
}

}  // namespace ascsim
