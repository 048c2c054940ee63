#include "sim/checks/races/gm_conflicts.h"

#include <algorithm>

namespace ascsim {
namespace {

/// The copy whose read races, if that is what the conflict is.
const GmMark* racing_copy(const GmConflict& conflict) {
    const GmMark* reader = conflict.reader();
    return conflict.hazard == Hazard::Unordered && reader != nullptr && reader->pipe != Pipe::Scalar &&
                   reader->pipe != Pipe::Vector
               ? reader
               : nullptr;
}

/// Whether each of the bytes has a write that `counts`.
template <class Test>
bool covers(const IntervalMap<GmMark>& writes, Range bytes, Test counts) {
    Bytes covered{0};
    writes.for_each_in(bytes, [&](Range part, const GmMark& write) {
        if (counts(write)) covered += part.size();
    });
    return covered == bytes.size();
}

/// Cores that race to update one place also overwrite each other there, and share its cache line.
bool follows_from(const GmConflict& conflict, const GmConflict& cause) {
    if (conflict.one_block || cause.one_block || cause.hazard != Hazard::Unordered) return false;
    const SiteId write = cause.writer().site;
    const bool of_that_write = conflict.first.site == write && conflict.second.site == write;
    return of_that_write && cause.reader() != nullptr && conflict.reader() == nullptr &&
           conflict.reach.overlaps(cause.bytes);
}

}  // namespace

GmConflicts::Key GmConflicts::key_of(Hazard hazard, const GmConflict& conflict) {
    const auto [low, high] = std::minmax(conflict.first.site, conflict.second.site);
    return {hazard, low, high, conflict.one_block};
}

void GmConflicts::add(const GmConflict& conflict) {
    const auto [entry, is_new] =
        tallies_.try_emplace(key_of(conflict.hazard, conflict), Tally{conflict, conflict.second, tallies_.size()});
    Tally& tally = entry->second;
    if (conflict.hazard == Hazard::Clobbered) {
        lost_.add(conflict.bytes);
        if (context_.memory.find(conflict.bytes.begin)->shared_with_host) lost_.note_read(conflict.bytes);
    }
    if (const GmMark* copy = racing_copy(conflict)) {
        racing_reads_.add({copy->site, copy->core, conflict.bytes.begin, conflict.bytes.end},
                          context_.memory.find(conflict.bytes.begin)->role != AllocationRole::Input);
    }
    if (conflict.hazard == Hazard::Identical && !conflict.one_block) {
        for (const GmMark* write : {&conflict.first, &conflict.second})
            repeated_writes_[write->core].assign(conflict.bytes, *write);
    }
    if (is_new) return;
    GmConflict& example = tally.example;
    if (example.first == conflict.first && example.second == conflict.second &&
        example.bytes.end == conflict.bytes.begin) {
        example.bytes.end = conflict.bytes.end;
    }
    if (tally.latest != conflict.second) ++example.count;
    tally.latest = conflict.second;
}

void GmConflicts::add_overwrite(const GmConflict& conflict) {
    const Storage& storage = context_.memory.storage();
    overwrites_.push_back(conflict);
    replaced_.insert(replaced_.end(), storage.at(conflict.bytes.begin), storage.at(conflict.bytes.end));
}

void GmConflicts::add_read_after_write(const GmConflict& conflict, const Clock& reader) {
    const auto precedes_read = [&](const GmMark& write) {
        return write.site == conflict.first.site &&
               reader.knows(conflict.second.core, write.core, write.pipe, write.stamp);
    };
    const auto has_written = [&](const auto& core) { return covers(core.second, conflict.bytes, precedes_read); };
    if (!repeats_a_write(conflict.first, conflict.bytes) || std::ranges::none_of(repeated_writes_, has_written))
        add(conflict);
}

bool GmConflicts::repeats_a_write(const GmMark& write, Range bytes) const {
    const auto found = repeated_writes_.find(write.core);
    return found != repeated_writes_.end() &&
           covers(found->second, bytes, [&](const GmMark& each) { return each == write; });
}

void GmConflicts::compare_overwrites() {
    const Storage& storage = context_.memory.storage();
    const std::byte* before = replaced_.data();
    for (GmConflict& conflict : overwrites_) {
        if (std::equal(storage.at(conflict.bytes.begin), storage.at(conflict.bytes.end), before))
            conflict.hazard = Hazard::Identical;
        before += conflict.bytes.size().value;
        add(conflict);
    }
    overwrites_.clear();
    replaced_.clear();
    // A read that did not follow the write which this one repeats has met that write too.
    for (const GmConflict& conflict : overwritten_reads_) {
        if (!repeats_a_write(conflict.second, conflict.bytes)) add(conflict);
    }
    overwritten_reads_.clear();
}

void GmConflicts::judge() {
    settle();
    for (const auto& [key, tally] : tallies_) {
        const GmMark* reader = tally.example.reader();
        if (reader != nullptr && polling_.polls(reader->site)) polling_.note_flag_words(tally.example.bytes);
    }
    const std::vector<const GmConflict*> found = harmful();
    std::set<SiteId> copies;
    for (const GmConflict* conflict : found) {
        if (const GmMark* copy = racing_copy(*conflict)) copies.insert(copy->site);
    }
    const std::set<SiteId> discarding = racing_reads_.discarding(copies);
    const auto is_discarded = [&](const GmConflict& conflict) {
        return racing_copy(conflict) != nullptr && discarding.contains(racing_copy(conflict)->site);
    };
    for (const GmConflict* conflict : found) {
        const auto is_its_cause = [&](const GmConflict* other) {
            return !is_discarded(*other) && follows_from(*conflict, *other);
        };
        if (std::ranges::any_of(found, is_its_cause)) continue;
        Diagnostic diagnostic = describe_conflict(context_, flags_, *conflict);
        if (conflict->hazard == Hazard::Clobbered) {
            lost_.report(std::move(diagnostic));
            continue;
        }
        if (is_discarded(*conflict)) {
            diagnostic.severity = Severity::Warning;
            diagnostic.message += "; no output depends on what is read there";
            diagnostic.hint =
                "this is harmless as long as those bytes are discarded; DataCopyPad reads an exact length";
        } else if (loses_an_update(*conflict)) {
            diagnostic.message += "; the reading core also writes there, so an update can be lost";
            diagnostic.hint =
                "add with SetAtomicAdd, or let each core store its own part and add them up after SyncAll";
        }
        context_.findings.add(std::move(diagnostic));
    }
    tallies_.clear();
    repeated_writes_.clear();
}

/// In the order in which they were met.
std::vector<const GmConflict*> GmConflicts::harmful() const {
    std::vector<const GmConflict*> found(tallies_.size());
    for (const auto& [key, tally] : tallies_) {
        if (!harmless(tally)) found[tally.rank] = &tally.example;
    }
    std::erase(found, nullptr);
    return found;
}

bool GmConflicts::harmless(const Tally& tally) const {
    const GmConflict& conflict = tally.example;
    if (conflict.hazard == Hazard::Clobbered) return false;
    const Range words = conflict.second.reads() ? conflict.bytes : conflict.reach;
    if (polling_.holds_library_words(words)) return true;
    if (polling_.holds_flag_words(words)) return harmless_on_flag_words(conflict);
    return conflict.hazard == Hazard::Identical &&
           (conflict.one_block || tallies_.contains(key_of(Hazard::Unordered, conflict)));
}

/// Flag words are there to be read while they change. But a core must not undo what another signals.
bool GmConflicts::harmless_on_flag_words(const GmConflict& conflict) const {
    if (conflict.one_block || conflict.hazard != Hazard::Unordered) return true;
    if (conflict.reader() == nullptr) return false;
    // An atomic update that does not wait must follow the store of the word's first value.
    return polling_.polls(conflict.reader()->site) || (!conflict.reader()->is_atomic() && !loses_an_update(conflict));
}

/// Whether it is a read of bytes that several cores then store with one call.
bool GmConflicts::loses_an_update(const GmConflict& conflict) const {
    const GmMark* reader = conflict.reader();
    if (reader == nullptr || conflict.one_block || conflict.hazard != Hazard::Unordered) return false;
    const SiteId write = conflict.writer().site;
    return std::ranges::any_of(std::array{Hazard::Unordered, Hazard::Identical}, [&](Hazard hazard) {
        const auto writes = tallies_.find({hazard, write, write, false});
        return writes != tallies_.end() && writes->second.example.reader() == nullptr &&
               writes->second.example.bytes.overlaps(conflict.bytes);
    });
}

}  // namespace ascsim
