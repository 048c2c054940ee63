// The host side of z = alpha * x + y: the operator's definition, and the tiling that suits a shape to the chip.
#include <algorithm>

#include "log/log.h"
#include "register/op_def_registry.h"
#include "scale_add_tiling.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

// Shares start on a multiple of this, so that no two cores touch the same request to GM.
constexpr uint64_t kAlignmentBytes = 512;
// Below this, starting one more core costs more than the core saves.
constexpr uint64_t kMinCoreBytes = 16384;
// Two each for x, y and z.
constexpr uint64_t kBuffers = 6;

static uint64_t DivideUp(uint64_t a, uint64_t b) { return (a + b - 1) / b; }

static ge::graphStatus TileScaleAdd(gert::TilingContext* context) {
    const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
    OP_CHECK_IF(
        shape != context->GetInputShape(1)->GetStorageShape() || shape != context->GetOutputShape(0)->GetStorageShape(),
        OP_LOGE(context, "x, y and z must have the same shape"), return ge::GRAPH_FAILED);

    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    uint64_t ubBytes = 0;
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubBytes);

    const uint64_t total = shape.GetShapeSize();
    const uint64_t elementBytes = ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
    const uint64_t unit = kAlignmentBytes / elementBytes;
    const uint64_t evenShare = DivideUp(DivideUp(total, platform.GetCoreNumAiv()), unit) * unit;
    const uint64_t coreLength = std::max(evenShare, kMinCoreBytes / elementBytes);

    ScaleAddTiling tiling;
    tiling.set_totalLength(total);
    tiling.set_coreLength(coreLength);
    tiling.set_tileLength(std::min(coreLength, ubBytes / kBuffers / kAlignmentBytes * unit));
    tiling.set_alpha(*context->GetAttrs()->GetFloat(0));
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    context->SetBlockDim(std::max<uint64_t>(DivideUp(total, coreLength), 1));
    context->GetWorkspaceSizes(1)[0] = 0;
    return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class ScaleAdd : public OpDef {
public:
    explicit ScaleAdd(const char* name) : OpDef(name) {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).FormatList({ge::FORMAT_ND});
        Input("y").ParamType(REQUIRED).Follow("x");
        Output("z").ParamType(REQUIRED).Follow("x");
        Attr("alpha").AttrType(OPTIONAL).Float(1.0F);
        AICore().SetTiling(optiling::TileScaleAdd).AddConfig("ascend910b");
    }
};

OP_ADD(ScaleAdd);

}  // namespace ops
