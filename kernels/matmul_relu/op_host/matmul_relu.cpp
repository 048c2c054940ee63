// The host side of c = leaky_relu(a @ b + bias): the operator's definition, and its tiling for any shape.
#include "matmul_relu_tiling.h"
#include "register/op_def_registry.h"

namespace optiling {

static ge::graphStatus TileMatmulRelu(gert::TilingContext* context) {
    using matmul_tiling::CubeFormat;
    using matmul_tiling::DataType;
    using matmul_tiling::TPosition;
    const gert::Shape& a = context->GetInputShape(0)->GetStorageShape();
    const gert::Shape& b = context->GetInputShape(1)->GetStorageShape();
    if (a.GetDimNum() != 2 || b.GetDimNum() != 2 || a.GetDim(1) != b.GetDim(0)) return ge::GRAPH_FAILED;

    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    uint64_t ubBytes = 0;
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubBytes);

    matmul_tiling::MultiCoreMatmulTiling planner(platform);
    // It is the vector cores that call the Matmul object.
    planner.SetDim(static_cast<int32_t>(platform.GetCoreNumAiv()));
    planner.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
    planner.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
    planner.SetCType(TPosition::VECIN, CubeFormat::ND_ALIGN, DataType::DT_FLOAT);
    planner.SetBiasType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
    planner.EnableBias(true);
    planner.SetOrgShape(a.GetDim(0), b.GetDim(1), a.GetDim(1));
    planner.SetTraverse(matmul_tiling::MatrixTraverse::FIRSTM);
    // The kernel has two buffers for each side of the activation.
    planner.SetBufferSpace(-1, -1, static_cast<int32_t>(ubBytes / 2));

    MatmulReluTiling tiling;
    if (planner.GetTiling(tiling.cube) == -1) return ge::GRAPH_FAILED;
    tiling.set_slope(*context->GetAttrs()->GetFloat(0));
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());

    const size_t cores = tiling.cube.get_usedCoreNum();
    const size_t share = size_t(tiling.cube.get_singleCoreM()) * ((tiling.cube.get_singleCoreN() + 7) / 8 * 8);
    context->SetBlockDim((cores + 1) / 2);
    context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize() + cores * share * sizeof(float);
    return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class MatmulRelu : public OpDef {
public:
    explicit MatmulRelu(const char* name) : OpDef(name) {
        Input("a").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).FormatList({ge::FORMAT_ND});
        Input("b").ParamType(REQUIRED).Follow("a");
        Input("bias").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).FormatList({ge::FORMAT_ND});
        Output("c").ParamType(REQUIRED).Follow("bias");
        Attr("slope").AttrType(OPTIONAL).Float(0.0F);
        AICore().SetTiling(optiling::TileMatmulRelu).AddConfig("ascend910b");
    }
};

OP_ADD(MatmulRelu);

}  // namespace ops
