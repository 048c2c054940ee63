#include "sim/init/search/call_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_set>

#include "sim/base/log.h"
#include "sim/host/operator/process/host_calls.h"
#include "sim/init/search/changed_calls.h"
#include "sim/init/search/smaller_calls.h"

namespace ascsim {
namespace {

constexpr std::size_t kBatch = 32;
constexpr int kMostHangs = 6;
/// Each may cost a new process.
constexpr int kMostCrashes = 150;
/// In elements. A change may not make a call larger than this.
constexpr double kLargestCall = 3e7;

/// A refused call, and the changes to it that are still to be judged.
struct SearchNode {
    HostVerdict verdict;
    std::deque<GuessedCall> waiting;
    /// The next of the verdict's comparisons to make changes for.
    std::size_t next = 0;
    bool tried_blindly = false;
};

GuessedCall with_own_outputs(GuessedCall call) {
    for (GuessedArgument& argument : call.arguments) argument.source = ShapeSource::Own;
    return call;
}

class CallSearch {
public:
    CallSearch(const CallSpace& space, const Operator& op, const SearchRequest& request)
        : space_(space), op_(op), request_(request) {}

    HostReply run() {
        // Once, rather than in each forked copy.
        definition_of(op_.implementation.tiling);
        for (const GuessedCall& call : request_.first) judge_first(call);
        climb(request_.changes);
        if (result_.accepted.empty() && request_.changes > 0 && stuck_in_inference()) {
            // The inference function may be at fault, and a launch does not need it.
            nodes_.clear();
            for (const GuessedCall& call : request_.first) judge({with_own_outputs(call)});
            climb(request_.changes / 2);
        }
        if (wish_) return *wish_;
        for (GuessedCall& call : result_.accepted) shrink(call);
        log_info(fmt::format("the host code was given {} calls, and accepted {}", judged_, result_.accepted.size()));
        Archive archive;
        archive(result_.accepted, result_.closest);
        return {.answer = archive.written()};
    }

private:
    bool gives_up() const { return hangs_ >= kMostHangs || crashes_ >= kMostCrashes; }

    bool stuck_in_inference() const {
        return result_.closest && result_.closest->refusal->message.find("inference function") != std::string::npos;
    }

    /// A case's own outputs are a second choice, since the operator's inference may differ from them or fail.
    void judge_first(const GuessedCall& call) {
        constexpr std::size_t kEnough = 12;
        if (result_.accepted.size() >= kEnough || wish_) return;
        const std::size_t before = result_.accepted.size();
        seen_.insert(call.identity());
        judge({call});
        bool states_others = false;
        for (std::size_t i = 0; i < call.arguments.size(); ++i) {
            const GuessedArgument& stated = call.arguments[i];
            if (space_.outline().tensors[i].input || !stated.shipped || stated.source == ShapeSource::Own) continue;
            const auto size_of_first = [](const GuessedArgument& one) { return count_of(one.tensors.front().shape); };
            states_others = states_others || result_.accepted.size() == before ||
                            size_of_first(result_.accepted.back().arguments[i]) != size_of_first(stated);
        }
        if (states_others) judge({with_own_outputs(call)});
    }

    void shrink(GuessedCall& call) const {
        while (request_.shrink_to > 0 && call.elements() > request_.shrink_to) {
            const std::vector<GuessedCall> smaller = smaller_calls(space_, call);
            if (smaller.empty()) return;
            const std::vector<HostVerdict> verdicts = judge_calls(space_, op_, smaller);
            const auto accepted = std::ranges::find_if(verdicts, [&](const HostVerdict& each) {
                return !each.refusal && !has_empty_outputs(each.call) && each.call.elements() < call.elements();
            });
            if (accepted == verdicts.end()) return;
            call = accepted->call;
        }
    }

    void climb(int changes) {
        const int last = judged_ + changes;
        while (result_.accepted.empty() && !wish_ && !nodes_.empty() && judged_ < last && !gives_up()) {
            const auto best = nodes_.begin();
            const std::vector<GuessedCall> batch = next_batch(best->second);
            if (batch.empty()) nodes_.erase(best);
            if (!batch.empty()) judge(batch);
        }
    }

    std::vector<GuessedCall> next_batch(SearchNode& node) {
        std::vector<GuessedCall> batch;
        while (batch.size() < kBatch && (!node.waiting.empty() || refill(node))) {
            GuessedCall call = std::move(node.waiting.front());
            node.waiting.pop_front();
            if (call.elements() <= std::max(kLargestCall, node.verdict.call.elements()) &&
                (!request_.allows || request_.allows(call)) && seen_.insert(call.identity()).second)
                batch.push_back(std::move(call));
        }
        return batch;
    }

    /// The latest comparisons are the likeliest to have refused the call.
    bool refill(SearchNode& node) const {
        constexpr std::size_t kLikely = 4;
        const std::vector<HostComparison>& last = node.verdict.log.last;
        while (node.waiting.empty() && (node.next < last.size() || !node.tried_blindly)) {
            const bool blindly = !node.tried_blindly && node.next >= std::min(kLikely, last.size());
            node.tried_blindly = node.tried_blindly || blindly;
            std::ranges::move(blindly ? blind_changes(space_, node.verdict.call)
                                      : changes_for(space_, node.verdict.call, last[node.next++]),
                              std::back_inserter(node.waiting));
        }
        return !node.waiting.empty();
    }

    void judge(const std::vector<GuessedCall>& calls) {
        if (gives_up()) return;
        for (HostVerdict& verdict : judge_calls(space_, op_, calls)) {
            ++judged_;
            const bool wishes = verdict.wish == HostWish::Definition || verdict.wish == HostWish::GraphSources;
            if (wishes && !wish_ && !request_.unavailable.contains(verdict.symbol))
                wish_ = HostReply{.wish = verdict.wish, .symbol = verdict.symbol, .library = verdict.library};
            if (!verdict.refusal && has_empty_outputs(verdict.call) && !verdict.call.exact)
                verdict.refusal = {Code::TilingFailed, "the outputs would be empty"};
            if (verdict.refusal) {
                add_node(std::move(verdict));
            } else {
                result_.accepted.push_back(std::move(verdict.call));
            }
        }
    }

    bool has_empty_outputs(const GuessedCall& call) const {
        bool has_outputs = false;
        for (std::size_t i = 0; i < call.arguments.size(); ++i) {
            for (const GuessedTensor& tensor : call.arguments[i].tensors) {
                if (!space_.outline().tensors[i].output) continue;
                if (count_of(tensor.shape) > 0) return false;
                has_outputs = true;
            }
        }
        return has_outputs;
    }

    void add_node(HostVerdict verdict) {
        constexpr std::size_t kNodesOfOneProgress = 2;
        const Diagnostic& refusal = *verdict.refusal;
        log_debug(fmt::format("refused after {}: {}", verdict.log.progress, refusal.message));
        if (refusal.code == Code::Limit && refusal.message.starts_with("the")) ++hangs_;
        if (refusal.code == Code::KernelCrash) ++crashes_;
        if (!result_.closest || verdict.log.progress > result_.closest->log.progress) result_.closest = verdict;
        // Some checks pass only after two changes, of which the first shows no progress. It does show in the message.
        const std::int64_t progress = verdict.log.progress;
        std::set<std::string>& messages = messages_[progress];
        const HostComparison last = verdict.log.last.empty() ? HostComparison{} : verdict.log.last.front();
        if (messages.size() < kNodesOfOneProgress &&
            messages.insert(fmt::format("{} {} {}", last.left, last.right, refusal.message)).second)
            nodes_.emplace(progress, SearchNode{std::move(verdict)});
    }

    const CallSpace& space_;
    const Operator& op_;
    const SearchRequest& request_;
    std::multimap<std::int64_t, SearchNode, std::greater<>> nodes_;
    std::map<std::int64_t, std::set<std::string>> messages_;
    std::unordered_set<std::string> seen_;
    int judged_ = 0;
    int hangs_ = 0;
    int crashes_ = 0;
    std::optional<HostReply> wish_;
    SearchResult result_;
};

}  // namespace

HostReply search_calls(const CallSpace& space, const Operator& op, const SearchRequest& request) {
    return CallSearch(space, op, request).run();
}

SearchResult search_result_of(const HostReply& reply) {
    SearchResult result;
    Archive(reply.answer)(result.accepted, result.closest);
    return result;
}

}  // namespace ascsim
