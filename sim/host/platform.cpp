// Answers host code's questions about the chip.
#include "sim/host/platform.h"

#include <algorithm>

#include "models/arch/lookup.h"
#include "sim/base/text.h"
#include "sim/include/vendor/platform/platform_infos_def.h"
#include "sim/include/vendor/tiling/platform/platform_ascendc.h"

namespace ascsim {
namespace {

ChipSpec& platform_chip() {
    static ChipSpec chip;
    return chip;
}

std::string family_of(const ChipSpec& chip) { return chip.soc.empty() ? generation_of(chip).names.soc : chip.soc; }

std::uint32_t vector_core_count() { return static_cast<std::uint32_t>(platform_chip().core(CoreKind::Vector).count); }

std::uint32_t cube_core_count() {
    const ChipSpec& chip = platform_chip();
    return chip.coupled() ? vector_core_count() : static_cast<std::uint32_t>(chip.core(CoreKind::Cube).count);
}

Bytes local_capacity(Space space) {
    const ChipSpec& chip = platform_chip();
    return std::max(chip.core(CoreKind::Vector).capacity[index_of(space)],
                    chip.core(CoreKind::Cube).capacity[index_of(space)]);
}

Bytes memory_capacity(fe::LocalMemType memory) {
    switch (memory) {
        case fe::LocalMemType::L0_A: return local_capacity(Space::L0A);
        case fe::LocalMemType::L0_B: return local_capacity(Space::L0B);
        case fe::LocalMemType::L0_C: return local_capacity(Space::L0C);
        case fe::LocalMemType::L1: return local_capacity(Space::L1);
        case fe::LocalMemType::L2: return platform_chip().memory.l2_capacity;
        case fe::LocalMemType::UB:
            return local_capacity(Space::Ub) -
                   (generation_of(platform_chip()).features.hides_reserved_ub ? platform_chip().reserved_ub : Bytes(0));
        case fe::LocalMemType::HBM: return platform_chip().memory.capacity;
        case fe::LocalMemType::FB: return local_capacity(Space::FixpipeBuffer);
        case fe::LocalMemType::BT: return local_capacity(Space::BiasTable);
        default: return Bytes(0);
    }
}

/// One core's share, in bytes per cycle.
std::int64_t memory_rate(fe::LocalMemType memory) {
    const GlobalMemorySpec& spec = platform_chip().memory;
    if (memory == fe::LocalMemType::L2) return spec.load.rate.scaled / Rate::kScale;
    if (memory == fe::LocalMemType::HBM) return spec.hbm_rate.scaled / Rate::kScale / cube_core_count();
    return 0;
}

std::map<std::string, std::string> platform_section(const std::string& section) {
    const ChipSpec& chip = platform_chip();
    const auto size = [](fe::LocalMemType memory) { return std::to_string(memory_capacity(memory).value); };
    if (section == "version") {
        return {{"SoC_version", "Ascend" + chip.name},
                {"Short_SoC_version", family_of(chip)},
                {"NpuArch", std::to_string(chip.npu_arch)}};
    }
    if (section == "SoCInfo") {
        return {{"ai_core_cnt", std::to_string(cube_core_count())},
                {"cube_core_cnt", std::to_string(cube_core_count())},
                {"vector_core_cnt", std::to_string(vector_core_count())},
                {"core_type_list", chip.coupled() ? "AICore" : "CubeCore,VectorCore"},
                {"cube_vector_combine", chip.coupled() ? "fuse" : "split"},
                {"l2_size", size(fe::LocalMemType::L2)},
                {"memory_size", size(fe::LocalMemType::HBM)}};
    }
    if (section == "AICoreSpec") {
        return {{"cube_freq", std::to_string(chip.clock_mhz)},
                {"ub_size", size(fe::LocalMemType::UB)},
                {"l1_size", size(fe::LocalMemType::L1)},
                {"l0_a_size", size(fe::LocalMemType::L0_A)},
                {"l0_b_size", size(fe::LocalMemType::L0_B)},
                {"l0_c_size", size(fe::LocalMemType::L0_C)},
                {"bt_size", size(fe::LocalMemType::BT)},
                {"fb0_size", size(fe::LocalMemType::FB)},
                {"ubblock_size", std::to_string(kBlockBytes)},
                {"vector_reg_width", std::to_string(platform_ascendc::PlatformAscendC(nullptr).GetVecRegLen())}};
    }
    if (section == "AICoreMemoryRates") {
        return {{"l2_rate", std::to_string(memory_rate(fe::LocalMemType::L2))},
                {"ddr_rate", std::to_string(memory_rate(fe::LocalMemType::HBM))}};
    }
    // Host code tells the generations apart by whether these entries exist.
    std::map<std::string, std::string> intrinsics;
    if (section != "AICoreintrinsicDtypeMap") return intrinsics;
    const GenerationUnits& units = generation_of(chip).units;
    for (const auto& [name, present] : {std::pair{"fix_pipe_l0c2out", units.fixpipe},
                                        {"data_move_out2l1_nd2nz", units.fixpipe},
                                        {"data_move_l12bt", units.bias_table},
                                        {"data_move_l0c2ub", !units.fixpipe},
                                        {"fix_pipe_l0c2ub", units.vector_functions},
                                        {"data_move_out2l1_dn2nz", units.vector_functions},
                                        {"data_move_l12ub", !units.fixpipe || units.vector_functions}}) {
        if (present) intrinsics[std::string("Intrinsic_") + name] = "f32,s32,f16";
    }
    intrinsics["Intrinsic_mmad"] = "f162f32,s8";
    if (units.vector_functions) intrinsics["Intrinsic_data_move_l12bt"] += ",bf16";
    return intrinsics;
}

}  // namespace

void set_host_platform(const ChipSpec& chip) { platform_chip() = chip; }

std::string soc_of(const ChipSpec& chip) { return to_lower(family_of(chip)); }

}  // namespace ascsim

namespace fe {

uint32_t PlatFormInfos::GetCoreNum() const { return ascsim::vector_core_count(); }

uint32_t PlatFormInfos::GetCoreNumByType(const std::string& type) const {
    return type == "VectorCore" ? ascsim::vector_core_count() : ascsim::cube_core_count();
}

void PlatFormInfos::GetLocalMemSize(const LocalMemType& memory, uint64_t& bytes) const {
    bytes = static_cast<uint64_t>(ascsim::memory_capacity(memory).value);
}

void PlatFormInfos::GetLocalMemBw(const LocalMemType& memory, uint64_t& bytesPerCycle) const {
    bytesPerCycle = static_cast<uint64_t>(ascsim::memory_rate(memory));
}

bool PlatFormInfos::GetPlatformRes(const std::string& section, std::map<std::string, std::string>& values) const {
    values = ascsim::platform_section(section);
    return !values.empty();
}

bool PlatFormInfos::GetPlatformRes(const std::string& section, const std::string& key, std::string& value) const {
    const auto values = ascsim::platform_section(section);
    const auto found = values.find(key);
    if (found == values.end()) return false;
    value = found->second;
    return true;
}

}  // namespace fe

namespace platform_ascendc {

uint32_t PlatformAscendC::GetCoreNum() const { return ascsim::vector_core_count(); }
uint32_t PlatformAscendC::GetCoreNumAic() const { return ascsim::cube_core_count(); }
uint32_t PlatformAscendC::GetVecRegLen() const {
    return ascsim::generation_of(ascsim::platform_chip()).units.vector_functions ? ascsim::kRepeatBytes : 0;
}
SocVersion PlatformAscendC::GetSocVersion() const {
    return static_cast<SocVersion>(ascsim::generation_of(ascsim::platform_chip()).names.soc_version);
}
NpuArch PlatformAscendC::GetCurNpuArch() const { return static_cast<NpuArch>(ascsim::platform_chip().npu_arch); }

uint32_t PlatformAscendC::CalcTschBlockDim(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const {
    if (cubeCores == 0 || vectorCores < cubeCores) return slices;
    const auto groups = static_cast<uint32_t>(ascsim::divide_up(slices, vectorCores / cubeCores));
    // With two vector cores to a cube core, the platform gives 0 for more groups than there are.
    return vectorCores / cubeCores == 2 && groups > cubeCores ? 0 : groups;
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType& memory, uint64_t& bytes) const {
    fe::PlatFormInfos().GetLocalMemSize(static_cast<fe::LocalMemType>(memory), bytes);
    if (memory == CoreMemType::UB || memory == CoreMemType::L1)
        bytes -= std::min(bytes, ascsim::generation_of(ascsim::platform_chip()).limits.message_bytes);
    if (memory == CoreMemType::UB) bytes -= std::min<uint64_t>(bytes, reservedUb_);
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType& memory, uint64_t& bytesPerCycle) const {
    fe::PlatFormInfos().GetLocalMemBw(static_cast<fe::LocalMemType>(memory), bytesPerCycle);
}

uint32_t PlatformAscendC::GetLibApiWorkSpaceSize() const {
    return static_cast<uint32_t>(ascsim::platform_chip().system_workspace.value);
}

uint32_t PlatformAscendC::GetResGroupBarrierWorkSpaceSize() const {
    return ascsim::generation_of(ascsim::platform_chip()).limits.group_workspace;
}

uint32_t PlatformAscendC::GetResCubeGroupWorkSpaceSize() const { return GetResGroupBarrierWorkSpaceSize(); }

PlatformAscendC* PlatformAscendCManager::GetInstance(const char*) {
    static PlatformAscendC instance(nullptr);
    return &instance;
}

}  // namespace platform_ascendc
