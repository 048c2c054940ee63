#include "models/memory/global_memory.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "models/memory/clock.h"

namespace ascsim {

GlobalMemory::GlobalMemory(const sc_core::sc_module_name& name, const ChipSpec& chip, bool values)
    : sc_module(name),
      spec_(chip.memory),
      period_(clock_period(chip)),
      values_(values),
      contents_(spec_.capacity, values, values),
      granule_bits_(std::countr_zero(static_cast<std::uint64_t>(spec_.granule.value))),
      l2_(spec_.l2_capacity.value >> granule_bits_),
      hbm_channel_(spec_.load_window) {
    socket.register_b_transport(this, &GlobalMemory::b_transport);
    socket.register_transport_dbg(this, &GlobalMemory::transport_dbg);
    socket.register_get_direct_mem_ptr(this, &GlobalMemory::get_direct_mem_ptr);
    contents_.on_release(
        [this](Range range) { l2_.forget(range.begin.value >> granule_bits_, range.end.value >> granule_bits_); });
}

void GlobalMemory::read_burst(Range burst, Transfer& transfer, Traffic& traffic) {
    const std::int64_t first = burst.begin.value >> granule_bits_;
    const std::int64_t last = (burst.end.value - 1) >> granule_bits_;
    // Neighbouring bursts share the granules at their ragged ends. While they come from HBM, they gain by it only if a
    // granule is a single sector.
    std::int64_t misses = 0;
    std::int64_t ragged_hits = 0;
    for (std::int64_t granule = first; granule <= last; ++granule) {
        if (!l2_.holds(granule)) {
            ++misses;
            if (transfer.cache == CachePolicy::Normal && l2_.place(granule, false)) ++traffic.write_backs;
        } else if (!burst.contains({Address{granule << granule_bits_}, Address{(granule + 1) << granule_bits_}})) {
            ++ragged_hits;
        }
    }
    transfer.requests += last - first + 1;
    if (misses == 0) return;
    if (spec_.granule == spec_.sector) ragged_hits = 0;
    transfer.misses += misses + ragged_hits;
    // A fill fetches whole granules. A read past L2 fetches only the sectors of a short burst.
    const bool sectors_only = transfer.cache == CachePolicy::Bypass && first == last;
    const Bytes fetched =
        sectors_only ? Bytes(round_up(burst.size().value, spec_.sector.value)) : spec_.granule * (misses + ragged_hits);
    traffic.direct += fetched + spec_.burst_overhead;
}

void GlobalMemory::write_burst(Range burst, Transfer& transfer, Traffic& traffic) {
    const std::int64_t first = burst.begin.value >> granule_bits_;
    const std::int64_t last = (burst.end.value - 1) >> granule_bits_;
    transfer.requests += last - first + 1;
    if (transfer.cache == CachePolicy::Bypass) {
        traffic.direct += Bytes(round_up(burst.size().value, spec_.sector.value)) + spec_.burst_overhead;
        return;
    }
    for (std::int64_t granule = first; granule <= last; ++granule) {
        if (!l2_.holds(granule)) transfer.extra_latency = std::max(transfer.extra_latency, spec_.write_miss_latency);
        if (l2_.place(granule, true)) ++traffic.write_backs;
    }
}

GlobalMemory::Readers& GlobalMemory::join_readers(const Transfer& transfer) {
    const Address address = transfer.access.address;
    Readers& readers = readers_[static_cast<std::size_t>(address.value / kBlockBytes) % readers_.size()];
    if (readers.address != address || readers.until < now_) {
        readers = {address, transfer.core};
    } else if (readers.last_core != transfer.core) {
        readers.last_core = transfer.core;
        ++readers.others;
    }
    return readers;
}

void GlobalMemory::add_miss_latency(Transfer& transfer) const {
    // A queue's waiting time, u / (1 - u), for the contention between the requests within transfers.
    const std::int64_t busy = std::min(hbm_channel_.utilisation(), spec_.load_ceiling);
    transfer.queueing = Cycles(spec_.load_latency.value * busy / (Rate::kScale - busy));
    transfer.extra_latency = spec_.miss_latency + transfer.queueing;
}

Cycles GlobalMemory::wait_for_turn(const Transfer& transfer) {
    const Access& access = transfer.access;
    const Cycles length = (access.mode == AccessMode::Write ? Cycles(0) : spec_.load_turn) +
                          (access.writes() ? spec_.store_turn : Cycles(0));
    return turns_.take(access.address.value >> granule_bits_, transfer.core, now_, length) - transfer.start_delay;
}

Cycles GlobalMemory::serve_read(Transfer& transfer) {
    Traffic traffic;
    transfer.access.for_each_run([&](Range burst) { read_burst(burst, transfer, traffic); });
    // Hits on bursts shorter than a granule take a whole look-up each, but next to nothing of the way back.
    const std::int64_t whole_hits = transfer.access.length < spec_.granule ? 0 : transfer.requests - transfer.misses;
    std::int64_t hit_work = spec_.l2_rate.fine_time(spec_.granule * whole_hits);
    std::int64_t miss_work = spec_.hbm_rate.fine_time(traffic.direct);

    // Requests of several cores for one granule take turns, and hold up whatever serves them.
    Readers& readers = join_readers(transfer);
    if (readers.others > 0) {
        const std::int64_t crowd = std::min<std::int64_t>(readers.others, spec_.same_address_crowd);
        std::int64_t& work = transfer.misses > 0 ? miss_work : hit_work;
        work = std::max(work, spec_.same_address_rate.fine_time(spec_.granule * transfer.requests) * crowd /
                                  spec_.same_address_crowd);
    }

    transfer.hbm_work = miss_work + write_back_work(traffic);
    // Hits queue behind misses on their way back to the cores.
    const Cycles served =
        std::max({request_channel_.serve(now_, spec_.l2_rate.fine_time(spec_.granule * transfer.requests)),
                  read_channel_.serve(now_, hit_work + miss_work), hbm_channel_.serve(now_, transfer.hbm_work)});
    if (transfer.misses > 0) add_miss_latency(transfer);
    if (transfer.cache == CachePolicy::Bypass) bypassed_until_ = std::max(bypassed_until_, now_ + served);
    readers.until = now_ + served + spec_.load.latency + transfer.extra_latency;
    return served;
}

Cycles GlobalMemory::serve_write(Transfer& transfer) {
    Traffic traffic;
    transfer.access.for_each_run([&](Range burst) { write_burst(burst, transfer, traffic); });
    const std::int64_t hbm_work = spec_.hbm_rate.fine_time(traffic.direct) + write_back_work(traffic);
    transfer.hbm_work += hbm_work;
    // A read that misses waits in L2, but one that bypasses it waits on the way there, ahead of the stores.
    return std::max({write_channel_.serve(now_, spec_.l2_rate.fine_time(spec_.granule * transfer.requests)),
                     hbm_channel_.serve(now_, hbm_work), bypassed_until_ - now_});
}

std::int64_t GlobalMemory::write_back_work(const Traffic& traffic) const {
    return spec_.hbm_rate.fine_time(spec_.write_back_cost * traffic.write_backs);
}

Cycles GlobalMemory::serve(Transfer& transfer, Cycles now) {
    now_ = now;
    transfer.requests = transfer.misses = transfer.hbm_work = 0;
    transfer.extra_latency = transfer.queueing = Cycles(0);
    Cycles served = wait_for_turn(transfer);
    if (transfer.access.mode != AccessMode::Write) served = std::max(served, serve_read(transfer));
    if (!transfer.access.writes()) return served;
    // An atomic copy reads within L2, so its engine sends only the writes.
    transfer.requests = transfer.misses = 0;
    return std::max(served, serve_write(transfer));
}

void GlobalMemory::look_up_lines(std::span<const std::int64_t> lines, Bytes size, bool writes, LineTraffic& traffic) {
    (writes ? traffic.writes : traffic.reads) += std::ssize(lines);
    for (const std::int64_t line : lines) {
        const std::int64_t granule = (line * size.value) >> granule_bits_;
        if (!writes && l2_.holds(granule)) continue;
        if (!writes) ++traffic.misses;
        if (l2_.place(granule, writes)) ++traffic.write_backs;
    }
}

Cycles GlobalMemory::serve_lines(const LineTraffic& traffic, Bytes size, Cycles now) {
    const std::int64_t hbm_work = spec_.hbm_rate.fine_time(spec_.granule * traffic.misses) +
                                  write_back_work({.write_backs = traffic.write_backs});
    return std::max({read_channel_.serve(now, spec_.l2_rate.fine_time(size * traffic.reads)),
                     write_channel_.serve(now, spec_.l2_rate.fine_time(size * traffic.writes)),
                     hbm_channel_.serve(now, hbm_work)});
}

Cycles GlobalMemory::serve_atomics(Address line, Cycles for_line, Cycles for_l2_line, Cycles now) {
    // The 950's L2 has lines of 512 bytes.
    constexpr int kL2LineBits = 9;
    if (all_held_until_ < now) {
        held_lines_.clear();
        held_l2_lines_.clear();
    }
    const auto hold = [now](Cycles& until, Cycles time) { return until = std::max(until, now) + time; };
    const Cycles end =
        std::max(hold(held_lines_[line.value], for_line), hold(held_l2_lines_[line.value >> kL2LineBits], for_l2_line));
    all_held_until_ = std::max(all_held_until_, end);
    return end - now;
}

bool GlobalMemory::holds(Range range) const {
    const Allocation* allocation = contents_.find(range.begin);
    if (allocation == nullptr) return false;
    // Caches move whole lines.
    return Range{allocation->range.begin, {round_up(allocation->padded().end.value, spec_.granule.value)}}.contains(
        range);
}

tlm::tlm_response_status GlobalMemory::move_bytes(tlm::tlm_generic_payload& payload) {
    const Address address{static_cast<std::int64_t>(payload.get_address())};
    const Range range{address, address + Bytes(payload.get_data_length())};
    if (!holds(range)) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    if (!values_) return tlm::TLM_GENERIC_ERROR_RESPONSE;
    if (payload.is_read()) std::memcpy(payload.get_data_ptr(), storage().at(address), payload.get_data_length());
    if (payload.is_write()) {
        std::memcpy(storage().at(address), payload.get_data_ptr(), payload.get_data_length());
        storage().set_uninit(range, false);
    }
    return tlm::TLM_OK_RESPONSE;
}

void GlobalMemory::b_transport(int port, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (payload.get_byte_enable_ptr() != nullptr)
        return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    if (payload.get_streaming_width() < payload.get_data_length())
        return payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
    payload.set_response_status(move_bytes(payload));
    if (!payload.is_response_ok() || payload.get_command() == tlm::TLM_IGNORE_COMMAND) return;

    Transfer transfer{.core = static_cast<CoreId>(port),
                      .access = {.space = Space::Gm,
                                 .mode = payload.is_write() ? AccessMode::Write : AccessMode::Read,
                                 .address = {static_cast<std::int64_t>(payload.get_address())},
                                 .length = Bytes(payload.get_data_length())}};
    // The bandwidths serve in the order of the calls, so a transfer that is ahead of the clock has used up some of its
    // wait already.
    const Cycles served = serve(transfer, Cycles(sc_core::sc_time_stamp().value() / period_.value()));
    const Cycles latency = (payload.is_write() ? spec_.store : spec_.load).latency + transfer.extra_latency;
    delay = std::max(delay, time_of(served, period_)) + time_of(latency, period_);
}

unsigned GlobalMemory::transport_dbg(int /*port*/, tlm::tlm_generic_payload& payload) {
    return move_bytes(payload) == tlm::TLM_OK_RESPONSE ? payload.get_data_length() : 0;
}

bool GlobalMemory::get_direct_mem_ptr(int /*port*/, tlm::tlm_generic_payload& payload, tlm::tlm_dmi& region) {
    // A plain pointer would pass by the timing and the marks of uninitialised bytes.
    auto* request = payload.get_extension<DirectAccess>();
    region.allow_read_write();
    if (request == nullptr || payload.get_address() != 0 || request->period != period_ || request->values != values_)
        return false;
    request->memory = this;
    region.set_dmi_ptr(reinterpret_cast<unsigned char*>(storage().at(Address{0})));
    region.set_start_address(0);
    region.set_end_address(static_cast<sc_dt::uint64>(storage().extent().end.value - 1));
    return true;
}

}  // namespace ascsim
