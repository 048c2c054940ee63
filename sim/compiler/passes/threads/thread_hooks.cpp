#include "sim/compiler/passes/threads/thread_hooks.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include <filesystem>

#include "sim/compiler/build/file_origin.h"
#include "sim/compiler/passes/hook_calls.h"
#include "sim/compiler/passes/threads/thread_arrays.h"
#include "sim/compiler/passes/threads/thread_work.h"
#include "sim/include/ascsim/simt/abi.h"

namespace ascsim {
namespace {

/// The device compiler keeps no larger array in registers.
constexpr std::uint64_t kMostRegisterBytes = 512;

/// Whether the pointer can only reach the thread's own variables, or a global.
bool is_threads_own(const llvm::Value& pointer) {
    llvm::SmallVector<const llvm::Value*> objects;
    llvm::getUnderlyingObjects(&pointer, objects, nullptr, 0);
    return llvm::all_of(objects, [](const llvm::Value* object) {
        const auto* parameter = llvm::dyn_cast<llvm::Argument>(object);
        return parameter != nullptr ? parameter->hasByValAttr()
                                    : llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(object);
    });
}

/// Whether the value, or one that is computed from it, has a user that `counts`.
bool flows_into(const llvm::Value& value, llvm::function_ref<bool(const llvm::Instruction&)> counts) {
    constexpr std::size_t kMostFollowed = 64;
    llvm::SmallSetVector<const llvm::Value*, 16> values;
    values.insert(&value);
    for (std::size_t next = 0; next < std::min(values.size(), kMostFollowed); ++next) {
        for (const llvm::User* user : values[next]->users()) {
            if (counts(*llvm::cast<llvm::Instruction>(user))) return true;
            values.insert(user);
        }
    }
    return false;
}

/// Whether each iteration gets the same address. It may load it again, as from a member.
bool is_same_address(const llvm::Value& address, const llvm::Loop& loop) {
    if (loop.isLoopInvariant(&address)) return true;
    return llvm::isa<llvm::LoadInst, llvm::GetElementPtrInst, llvm::CastInst>(address) &&
           llvm::all_of(llvm::cast<llvm::Instruction>(address).operand_values(),
                        [&](const llvm::Value* operand) { return is_same_address(*operand, loop); });
}

/// Whether the simulator must know where a thread is when it makes the call.
bool needs_place(const llvm::CallInst& call) {
    const llvm::StringRef name = call.getCalledOperand()->getName();
    if (name.starts_with("ascsim_simt_"))
        return name == "ascsim_simt_sinf" || name == "ascsim_simt_cosf" || name == "ascsim_simt_tanf";
    if (!name.starts_with("ascsim.undefined_if"))
        return !llvm::isa<llvm::IntrinsicInst>(call) && name != "ascsim_ub_variable";
    const auto* condition = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(0));
    return condition == nullptr || !condition->isZero();
}

std::uint8_t promised_alignment(llvm::Instruction& instruction) {
    constexpr std::uint64_t kWidestAccess = 8;
    if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) return 1;
    return static_cast<std::uint8_t>(std::min(llvm::getLoadStoreAlignment(&instruction).value(), kWidestAccess));
}

class ThreadHooks {
public:
    explicit ThreadHooks(llvm::Function& function)
        : function_(function), dominators_(function), loops_(dominators_), builder_(function.getContext()) {}

    void add(std::uint32_t bound) {
        hoist_invariants();
        const llvm::ReversePostOrderTraversal<llvm::Function*> order(&function_);
        const llvm::DISubprogram* source = function_.getSubprogram();
        points_.emplace_back();
        if (source != nullptr)
            set_line(points_.back(),
                     llvm::DILocation::get(function_.getContext(), source->getLine(), 0, function_.getSubprogram()));
        for (llvm::BasicBlock* block : order) describe(*block);

        builder_.SetInsertPoint(&function_.getEntryBlock().front());
        path_ = builder_.CreateAlloca(builder_.getInt64Ty(), builder_.getInt32(depth_ + 1));
        builder_.SetInsertPoint(&*function_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
        first_ = call_hook(builder_, "ascsim_thread_enter", {table(bound)}, builder_.getInt64Ty());
        for (llvm::Loop* loop : counted_loops_) count_iterations(*loop);
        for (const auto& [block, point] : steps_) {
            builder_.SetInsertPoint(block->isEntryBlock() ? first_->getNextNode() : &*block->getFirstInsertionPt());
            call_hook(builder_, "ascsim_thread_step", {number(point)});
        }
        for (const Hooked& each : hooked_) hook(each);
        for (const auto& [access, point] : indexed_) guard_array(*access, number_before(*access, point));
    }

private:
    using Point = ThreadTable::Point;
    struct Hooked {
        llvm::Instruction* instruction;
        /// A copy has one for its load and one for its store. Zero for none.
        std::size_t point;
        std::size_t store;
    };

    /// As any compiler would, so that a loop does not pay for them. Loads stay, but those of threadIdx and its like.
    void hoist_invariants() {
        const auto outer_first = loops_.getLoopsInPreorder();
        for (llvm::Loop* loop : llvm::reverse(outer_first)) {
            if (loop->getLoopPreheader() == nullptr &&
                llvm::InsertPreheaderForLoop(loop, &dominators_, &loops_, nullptr, false) == nullptr)
                continue;
            llvm::Instruction* before = loop->getLoopPreheader()->getTerminator();
            for (llvm::BasicBlock* block : loop->blocks()) {
                for (llvm::Instruction& instruction : llvm::make_early_inc_range(*block)) {
                    const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
                    const llvm::Value* from = load == nullptr ? nullptr : load->getPointerOperand();
                    const bool is_index = from != nullptr && llvm::isa<llvm::Constant>(from) &&
                                          llvm::getUnderlyingObject(from)->getName() == "ascsim_thread_place";
                    const bool is_pure = !instruction.mayReadOrWriteMemory() &&
                                         !llvm::isa<llvm::PHINode>(instruction) &&
                                         llvm::isSafeToSpeculativelyExecute(&instruction);
                    if ((is_index || is_pure) && loop->hasLoopInvariantOperands(&instruction))
                        instruction.moveBefore(before);
                }
            }
        }
    }

    /// The innermost of the user's lines. An instruction without one takes that of the one before.
    void set_line(Point& point, const llvm::DILocation* place) {
        for (; place != nullptr; place = place->getInlinedAt()) {
            const auto [file, is_new] = files_.try_emplace(place->getFile());
            if (is_new) {
                const auto path = std::filesystem::path(place->getDirectory().str()) / place->getFilename().str();
                const std::string name = path.lexically_normal();
                if (!is_own_file(name) && !name.starts_with("/usr/")) file->second = names_.size();
                if (file->second) names_ += openable_form(path).native() + '\0';
            }
            if (!file->second || place->getLine() == 0) continue;
            line_ = {*file->second, place->getLine()};
            break;
        }
        std::tie(point.file, point.line) = line_;
    }

    void describe(llvm::BasicBlock& block) {
        orders_[&block] = ++order_;
        llvm::MapVector<std::pair<std::uint32_t, std::uint32_t>, Point> lines;
        llvm::SmallVector<const llvm::Instruction*> pending_loads;
        for (llvm::Instruction& instruction : block) {
            Point point;
            set_line(point, instruction.getDebugLoc().get());
            add_work_of(instruction, lines.try_emplace(line_, point).first->second);
            point.order = ++order_;
            point.depth = loops_.getLoopDepth(&block);
            point.work[index_of(ThreadWork::Simple)] = 1;
            describe(instruction, point, pending_loads);
            if (const auto* array = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
                const auto size = array->getAllocationSize(function_.getDataLayout());
                if (size && *size > kMostRegisterBytes) stack_ += static_cast<std::uint32_t>(size->getFixedValue());
            }
        }
        lines.remove_if([](const auto& line) { return llvm::all_of(line.second.work, std::logical_not()); });
        if (lines.empty()) return;
        lines.front().second.followers = static_cast<std::uint16_t>(lines.size());
        steps_.emplace_back(&block, points_.size());
        for (const auto& [line, point] : lines) points_.push_back(point);
    }

    void describe(llvm::Instruction& instruction, Point point, llvm::SmallVector<const llvm::Instruction*>& loads) {
        const auto add = [&](ThreadUse use, const llvm::Value* pointer) -> std::size_t {
            if (pointer != nullptr && is_threads_own(*pointer)) return 0;
            point.use = use;
            if (use == ThreadUse::Load || use == ThreadUse::FreshLoad) {
                const auto needs = [&](const llvm::Instruction* earlier) {
                    return flows_into(*earlier, [&](const llvm::Instruction& user) { return &user == &instruction; });
                };
                point.overlaps = !loads.empty() && !point.is_volatile && llvm::none_of(loads, needs);
                if (!point.overlaps) loads.clear();
                loads.push_back(&instruction);
            }
            if (use == ThreadUse::Store) loads.clear();
            if (pointer == nullptr || point.is_volatile) note_meeting(instruction);
            points_.push_back(point);
            return points_.size() - 1;
        };
        Hooked hooked{&instruction, 0, 0};
        point.alignment = promised_alignment(instruction);
        if (indexed_array(instruction) != nullptr) {
            indexed_.emplace_back(&instruction, points_.size());
            points_.push_back(point);
        }
        if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
            point.is_volatile = load->isVolatile();
            // The headers write asc_ldcg as a non-temporal load.
            const bool fresh = load->isVolatile() || load->hasMetadata(llvm::LLVMContext::MD_nontemporal);
            point.awaited = is_awaited(*load, fresh);
            hooked.point = add(fresh ? ThreadUse::FreshLoad : ThreadUse::Load, load->getPointerOperand());
        } else if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
            point.is_volatile = store->isVolatile();
            hooked.store = add(ThreadUse::Store, store->getPointerOperand());
        } else if (const auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
            if (const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(fill))
                hooked.point = add(ThreadUse::Load, copy->getRawSource());
            hooked.store = add(ThreadUse::Store, fill->getRawDest());
        } else if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
            if (!needs_place(*call)) return;
            hooked.point = add(use_of_call(*call), nullptr);
            points_.back().awaited = !call->use_empty();
        }
        if (hooked.point != 0 || hooked.store != 0) hooked_.push_back(hooked);
    }

    static ThreadUse use_of_call(const llvm::CallInst& call) {
        if (call.getCalledOperand()->getName() != "ascsim_thread_atomic") return ThreadUse::None;
        const auto* operation = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(1));
        const bool replaces =
            operation != nullptr && operation->getZExtValue() >= index_of(ascsim_abi::ThreadAtomic::Exchange);
        return replaces ? ThreadUse::Exchange : ThreadUse::Update;
    }

    /// Whether a loop branches on the load, and can only end once something else has changed the word.
    bool is_awaited(const llvm::LoadInst& load, bool fresh) const {
        const llvm::Loop* loop = loops_.getLoopFor(load.getParent());
        if (loop == nullptr || !is_same_address(*load.getPointerOperand(), *loop)) return false;
        const bool idles =
            loop->getNumBlocks() <= 2 && llvm::all_of(loop->blocks(), [&](const llvm::BasicBlock* block) {
                return llvm::all_of(*block, [](const llvm::Instruction& each) {
                    return llvm::isa<llvm::LoadInst, llvm::PHINode, llvm::CmpInst, llvm::BranchInst>(each);
                });
            });
        return (fresh || idles) && flows_into(load, [&](const llvm::Instruction& user) {
                   return user.isTerminator() && loop->contains(&user);
               });
    }

    void note_meeting(const llvm::Instruction& instruction) {
        depth_ = std::max(depth_, loops_.getLoopDepth(instruction.getParent()));
        for (llvm::Loop* loop = loops_.getLoopFor(instruction.getParent()); loop != nullptr;
             loop = loop->getParentLoop())
            counted_loops_.insert(loop);
    }

    void count_iterations(llvm::Loop& loop) {
        llvm::BasicBlock* header = loop.getHeader();
        builder_.SetInsertPoint(header, header->begin());
        llvm::PHINode* word = builder_.CreatePHI(builder_.getInt64Ty(), 2);
        builder_.SetInsertPoint(&*header->getFirstInsertionPt());
        builder_.CreateStore(word, builder_.CreateConstGEP1_32(builder_.getInt64Ty(), path_, loop.getLoopDepth() - 1));
        llvm::Value* next = builder_.CreateAdd(word, builder_.getInt64(1));
        for (llvm::BasicBlock* before : llvm::predecessors(header))
            word->addIncoming(loop.contains(before) ? next : builder_.getInt64(std::uint64_t{orders_[header]} << 32),
                              before);
    }

    llvm::Value* number(std::size_t point) { return builder_.CreateAdd(first_, builder_.getInt64(point)); }

    llvm::Value* number_before(llvm::Instruction& instruction, std::size_t point) {
        builder_.SetInsertPoint(&instruction);
        return number(point);
    }

    void hook(const Hooked& each) {
        builder_.SetInsertPoint(each.instruction);
        const std::size_t point = each.point != 0 ? each.point : each.store;
        const auto size_of = [&](llvm::Type* type) {
            return function_.getDataLayout().getTypeStoreSize(type).getFixedValue();
        };
        const auto arguments = [&](std::size_t at, llvm::Value* pointer, llvm::Value* bytes,
                                   llvm::Value* last = nullptr) {
            llvm::SmallVector<llvm::Value*> all{number(at), pointer, bytes, llvm::getUnderlyingObject(pointer, 0)};
            if (last != nullptr) all.push_back(last);
            return all;
        };
        auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(each.instruction);
        if (points_[point].is_volatile || (llvm::isa<llvm::CallInst>(each.instruction) && fill == nullptr))
            call_hook(builder_, "ascsim_thread_at", {number(point), path_});
        if (auto* load = llvm::dyn_cast<llvm::LoadInst>(each.instruction)) {
            const auto all = arguments(point, load->getPointerOperand(), builder_.getInt64(size_of(load->getType())));
            load->setOperand(0, call_hook(builder_, "ascsim_thread_load", all, builder_.getPtrTy()));
            load->setMetadata(llvm::LLVMContext::MD_nontemporal, nullptr);
            load->setAlignment(llvm::Align(1));
        } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(each.instruction)) {
            llvm::Value* value = store->getValueOperand();
            llvm::Value* bytes = builder_.getInt64(size_of(value->getType()));
            const std::uint64_t bits = function_.getDataLayout().getTypeSizeInBits(value->getType());
            store->setAlignment(llvm::Align(1));
            if (bits <= 64 && value->getType()->isSingleValueType()) {
                llvm::Value* word = builder_.CreateBitOrPointerCast(value, builder_.getIntNTy(bits));
                call_hook(builder_, "ascsim_thread_store", arguments(point, store->getPointerOperand(), bytes, word));
                return;
            }
            llvm::Value* copy = IrBuilder(path_).CreateAlloca(value->getType());
            builder_.SetInsertPoint(store->getNextNode());
            call_hook(builder_, "ascsim_thread_copy", arguments(point, store->getPointerOperand(), bytes, copy));
            store->setOperand(1, copy);
        } else if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(each.instruction)) {
            if (each.point != 0) {
                copy->setSource(call_hook(builder_, "ascsim_thread_load",
                                          arguments(each.point, copy->getRawSource(), copy->getLength()),
                                          builder_.getPtrTy()));
                copy->setSourceAlignment(llvm::Align(1));
            }
            if (each.store == 0) return;
            call_hook(builder_, "ascsim_thread_copy",
                      arguments(each.store, copy->getRawDest(), copy->getLength(), copy->getRawSource()));
            copy->eraseFromParent();
        } else if (fill != nullptr) {
            // The fill itself follows, whatever its value.
            call_hook(builder_, "ascsim_thread_copy",
                      arguments(point, fill->getRawDest(), fill->getLength(),
                                llvm::Constant::getNullValue(builder_.getPtrTy())));
        }
    }

    llvm::GlobalVariable* table(std::uint32_t bound) {
        const ThreadTable head{static_cast<std::uint32_t>(points_.size()), bound, stack_};
        std::string bytes(reinterpret_cast<const char*>(&head), sizeof(head));
        bytes.append(reinterpret_cast<const char*>(points_.data()), points_.size() * sizeof(Point));
        llvm::Constant* text = llvm::ConstantDataArray::getString(function_.getContext(), bytes + names_, false);
        auto* global = new llvm::GlobalVariable(*function_.getParent(), text->getType(), true,
                                                llvm::GlobalValue::PrivateLinkage, text, "ascsim.thread_table");
        global->setAlignment(llvm::Align(alignof(Point)));
        return global;
    }

    llvm::Function& function_;
    llvm::DominatorTree dominators_;
    llvm::LoopInfo loops_;
    IrBuilder builder_;
    llvm::Instruction* first_ = nullptr;
    llvm::Instruction* path_ = nullptr;

    /// The first stands for the function itself.
    std::vector<Point> points_;
    std::vector<std::pair<llvm::BasicBlock*, std::size_t>> steps_;
    std::vector<Hooked> hooked_;
    /// The accesses to the thread's own arrays that need a guard, with their points.
    std::vector<std::pair<llvm::Instruction*, std::size_t>> indexed_;
    llvm::SetVector<llvm::Loop*> counted_loops_;
    llvm::DenseMap<const llvm::BasicBlock*, std::uint32_t> orders_;
    std::uint32_t order_ = 0;
    unsigned depth_ = 0;
    std::uint32_t stack_ = 0;
    std::pair<std::uint32_t, std::uint32_t> line_;
    llvm::DenseMap<const llvm::DIFile*, std::optional<std::uint32_t>> files_;
    std::string names_;
};

}  // namespace

void add_thread_hooks(llvm::Function& function, std::uint32_t bound) { ThreadHooks(function).add(bound); }

}  // namespace ascsim
