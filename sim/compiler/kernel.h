// A kernel source, compiled for a chip, with one of its entries chosen.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/compiler/build/build_options.h"
#include "sim/compiler/build/entry_outline.h"
#include "sim/compiler/build/type_layout.h"
#include "sim/runtime/launch.h"

namespace ascsim {

struct KernelRequest {
    BuildOptions build;
    /// As in a run file: `add_custom` or `add<half, 128>`. Empty for the only one.
    std::string entry;
    TilingOptions tiling;
    /// Replaces the type that the source declares.
    std::optional<KernelType> type;
};

/// Building runs none of the kernel's code, so it may come before a fork; loading waits for the first block.
/// Launch::arguments must be an array with a pointer to the value of each parameter.
class CompiledKernel final : public KernelCode {
public:
    /// Throws Error: compile-error, unsupported, or invalid-input for an entry that is missing or ambiguous.
    CompiledKernel(const KernelRequest& request, const ChipSpec& chip);
    ~CompiledKernel() override;

    const EntryOutline& entry() const;
    /// The struct that the entry reads its tiling data as, if it has one.
    const std::optional<TypeLayout>& tiling_layout() const;

    LoadedKernel fresh_instance(CoreId core, CoreKind kind) override;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// The entries of a source, as far as it can be parsed: DTYPE_X and the tiling struct need not be known yet. If the
/// request has template arguments, that instance is among them. Throws Error if the source cannot be preprocessed.
std::vector<EntryOutline> outline_entries(const KernelRequest& request, const ChipSpec& chip);

}  // namespace ascsim
