// Prints what a tiling function is told, and fails in the way that the attribute `mode` names.
#include <cstdio>
#include <cstdlib>

#include "log/log.h"
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

int DefinedNowhere(int);

namespace optiling {

enum class Colour : uint16_t { Red, Green };
using Count = uint64_t;

BEGIN_TILING_DATA_DEF(ProbeInner)
TILING_DATA_FIELD_DEF(uint8_t, small);
TILING_DATA_FIELD_DEF_ARR(int32_t, 3, steps);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(ProbeInnerOp, ProbeInner)

BEGIN_TILING_DATA_DEF(ProbeTiling)
TILING_DATA_FIELD_DEF(Colour, colour);
TILING_DATA_FIELD_DEF_STRUCT(ProbeInner, inner);
TILING_DATA_FIELD_DEF(Count, length);
TILING_DATA_FIELD_DEF(uint32_t, touch);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Probe, ProbeTiling)

BEGIN_TILING_DATA_DEF(ProbeShortTiling)
TILING_DATA_FIELD_DEF(int16_t, only);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Probe_7, ProbeShortTiling)

static void PrintTensors(gert::TilingContext* context) {
    printf("%zu inputs, x %s %s %s\n", context->GetComputeNodeInputNum(),
           Ops::Base::ToString(context->GetInputShape(0)->GetOriginShape()).c_str(),
           Ops::Base::ToString(context->GetInputDesc(0)->GetDataType()).c_str(),
           Ops::Base::ToString(context->GetInputDesc(0)->GetStorageFormat()).c_str());
    printf("bias %s\n", context->GetOptionalInputShape(1) == nullptr ? "absent" : "present");
    if (const gert::Tensor* axes = context->GetOptionalInputTensor(2)) {
        printf("axes %d %d at plain index %zu\n", axes->GetData<int32_t>()[0], axes->GetData<int32_t>()[1],
               context->GetIrInputInstanceInfo(2)->GetInstanceStart());
        printf("plain index 1 has %s\n", context->GetInputShape(1) == nullptr ? "no shape" : "a shape");
    }
}

static void PrintAttributes(const gert::RuntimeAttrs& attrs) {
    const auto& sizes = *attrs.GetListInt(3);
    printf("scale %g, flag %d, %zu sizes ending in %ld, corner %ld\n", *attrs.GetFloat(1), *attrs.GetBool(2),
           sizes.GetSize(), sizes.GetData()[sizes.GetSize() - 1],
           static_cast<const int64_t*>(attrs.GetListListInt(4)->Get(1)->GetData())[0]);
}

static void PrintPlatform(gert::TilingContext* context) {
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    uint64_t ub = 0;
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub);
    printf("%u vector and %u cube cores, UB %lu\n", platform.GetCoreNumAiv(), platform.GetCoreNumAic(), ub);
}

static int Divide(int a, int b) {
    return a / b;  // @divide
}

static ge::graphStatus Misbehave(const std::string& mode, gert::TilingContext* context) {
    if (mode == "logged") {
        OP_LOGE(context, "%d is too many", 12);  // @logged
        return ge::GRAPH_FAILED;
    }
    if (mode == "silent") return ge::GRAPH_FAILED;                                 // @silent
    if (mode == "null") return context->GetInputShape(9)->GetShape().GetDimNum();  // @null
    if (mode == "divide") return Divide(7, static_cast<int>(mode.size()) - 6);     // @caller
    if (mode == "throw") return std::vector<uint32_t>(2).at(5);                    // @throw
    if (mode == "undefined") return DefinedNowhere(1);                             // @undefined
    if (mode == "exit") exit(0);                                                   // @exit
    while (mode == "loop") context->SetBlockDim(1);                                // @loop
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus TileProbe(gert::TilingContext* context) {  // @function
    const std::string mode = context->GetAttrs()->GetStr(0);
    PrintTensors(context);
    PrintAttributes(*context->GetAttrs());
    PrintPlatform(context);
    if (const ge::graphStatus status = Misbehave(mode, context); status != ge::GRAPH_SUCCESS) return status;

    gert::TilingData* raw = context->GetRawTilingData();
    if (mode != "no-blocks") context->SetBlockDim(2);
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    context->GetWorkspaceSizes(1)[0] = (1 << 20) + (mode == "no-system-part" ? 0 : platform.GetLibApiWorkSpaceSize());
    if (mode == "batch") context->SetScheduleMode(1);
    if (mode == "short" || mode == "sync" || mode == "batch") {
        ProbeShortTiling tiling;
        tiling.SetDataPtr(raw->GetData());
        tiling.set_only(mode == "short" ? -5 : 0);
        raw->SetDataSize(tiling.GetDataSize());
        return context->SetTilingKey(7);
    }
    ProbeTiling tiling;
    const int32_t steps[] = {-1, 20, 300};
    tiling.set_colour(Colour::Green);
    tiling.inner.set_small(9);
    tiling.inner.set_steps(steps);
    tiling.set_length(context->GetInputShape(0)->GetStorageShape().GetShapeSize());
    tiling.set_touch((1 << 18) - 1);
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    if (mode != "no-size") raw->SetDataSize(tiling.GetDataSize());
    return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class Probe : public OpDef {
public:
    explicit Probe(const char* name) : OpDef(name) {
        Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).FormatList({ge::FORMAT_ND, ge::FORMAT_NCHW});
        Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT, ge::DT_INT32}).FormatList({ge::FORMAT_ND});
        Input("axes").ParamType(OPTIONAL).DataTypeList({ge::DT_INT32}).ValueDepend(OPTIONAL);
        Attr("mode").AttrType(OPTIONAL).String("plain");
        Attr("scale").AttrType(OPTIONAL).Float(0.25F);
        Attr("flag").AttrType(OPTIONAL).Bool(true);
        Attr("sizes").AttrType(OPTIONAL).ListInt({4, 5});
        Attr("pads").AttrType(OPTIONAL).ListListInt({{1}, {2, 3}});
        AICore().SetTiling(optiling::TileProbe).AddConfig("ascend910b");
    }
};
OP_ADD(Probe);

}  // namespace ops
