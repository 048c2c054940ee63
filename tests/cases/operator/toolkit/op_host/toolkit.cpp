// Uses the helpers that the toolkit gives host code, and prints their answers.
#include <base/alog_pub.h>

#include "../op_kernel/toolkit_key.h"
#include "base/context_builder/op_tiling_context_builder.h"
#include "error_manager/error_manager.h"
#include "infershape_broadcast_util.h"
#include "op_common/op_host/infershape_reduce_util.h"
#include "opdev/platform.h"
#include "register/op_def_registry.h"
#include "register/register_types.h"
#include "register/tuning_bank_key_registry.h"
#include "register/tuning_tiling_registry.h"
#include "tiling/tiling_api.h"
#include "util/fp16.h"
#include "util/math_util.h"

uint64_t SharedKey(bool on);

namespace tuningtiling {

BEGIN_TUNING_TILING_DEF(Tuned)
TUNING_TILING_DATA_FIELD_DEF(uint32_t, blocks);
END_TUNING_TILING_DEF
REGISTER_TUNING_TILING_CLASS(Toolkit, Tuned)
const OpBankKeyFuncRegistryV2 kKeys("Toolkit", OpBankKeyConvertFun());

}  // namespace tuningtiling

namespace optiling {

BEGIN_TILING_DATA_DEF(Part)
TILING_DATA_FIELD_DEF(uint8_t, small);
TILING_DATA_FIELD_DEF(int64_t, large);
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(Plan)
TILING_DATA_FIELD_DEF_STRUCT(Part, first);
TILING_DATA_FIELD_DEF(uint8_t, flag);
TILING_DATA_FIELD_DEF_ARR(uint16_t, 3, list);
TILING_DATA_FIELD_DEF_STRUCT(Part, second);
TILING_DATA_FIELD_DEF(uint32_t, last);
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(Toolkit, Plan)

BEGIN_TILING_DATA_DEF(Holder)
TILING_DATA_FIELD_DEF_STRUCT(Part, part);
TILING_DATA_FIELD_DEF_STRUCT(TCubeTiling, cube);
END_TILING_DATA_DEF

namespace {

void Store(const TilingDef* tiling, gert::TilingData& data) {
    tiling->SaveToBuffer(data.GetData(), data.GetCapacity());
    data.SetDataSize(tiling->GetDataSize());
    std::printf("%zu bytes; half has %zu, a block %u\n", data.GetDataSize(), sizeof(half), AscendC::ONE_BLK_SIZE);
}

void SetOnCopies(Part part, TCubeTiling cube) {
    part.set_small(5);
    part.set_large(6);
    const auto set_on_copy_of_copy = [](TCubeTiling inner) { inner.set_M(7); };
    set_on_copy_of_copy(cube);
}

/// What is set on a copy is saved by the original, unless the original sets it later.
void PrintShared() {
    Holder holder;
    SetOnCopies(holder.part, holder.cube);
    holder.part.set_large(9);
    int32_t words[64] = {};
    holder.SaveToBuffer(words, sizeof(words));
    std::printf("saved %d %d %d; read %d %d\n", words[0], words[2], words[5], holder.part.get_small(),
                holder.cube.get_M());

    Part assigned;
    assigned = holder.part;
    assigned.set_small(8);
    holder.SaveToBuffer(words, sizeof(words));
    std::printf("after an assignment %d\n", words[0]);
}

void PrintAnswers() {
    using namespace Ops::Base;
    SplitResult parts;
    SplitResult single;
    SplitIntoEqualByParts(10, 4, parts);
    SplitIntoEqualByFactor(5, 8, single);
    std::printf("split %d x %ld + %ld, %d x %ld + %ld; power %lu; hash %x\n", parts.splitCount, parts.splitFactor,
                parts.splitTailFactor, single.splitCount, single.splitFactor, single.splitTailFactor, LastPow2(100),
                MurmurHash("Hello, world!", 13, 1234));
    std::printf("bits %x %x; %g %g\n", fp16_t(1.5F).val, bfloat16(1.5F).value, fp16_t(uint16_t{0x4000}).toFloat(),
                (fp16_t(2048) + fp16_t(1)).toFloat());

    fe::PlatformInfo info;
    fe::OptionalInfo optional;
    fe::PlatformInfoManager::Instance().GetPlatformInfoWithOutSocVersion(info, optional);
    std::printf("%s, %s, %u cube cores; tuned %d\n", info.str_info.short_soc_version.c_str(),
                op::ToString(op::GetCurrentPlatformInfo().GetSocVersion()).GetString(), info.soc_info.ai_core_cnt,
                tuningtiling::TuningTilingClassFactory::CreateTilingDataInstance("Toolkit") != nullptr);
}

/// A context for another operator's tiling function.
void PrintBuilt(const gert::TilingContext& own) {
    gert::Tensor x({{3, 5}, {3, 5}}, {ge::FORMAT_ND, ge::FORMAT_ND}, ge::DT_INT16);
    const auto sizes = gert::ContinuousVector::Create<size_t>(1);
    const auto holder = gert::OpTilingContextBuilder()
                            .OpType("Sort")
                            .IONum(1, 2)
                            .AppendAttr(int64_t{-1})
                            .AppendAttr(true)
                            .AppendAttr(std::vector<int64_t>{6, 7})
                            .TilingDataSize(4)
                            .Workspace(reinterpret_cast<gert::ContinuousVector*>(sizes.get()))
                            .PlatformInfo(own.GetPlatformInfo())
                            .Deterministic(1)
                            .InputTensors({&x})
                            .OutputTensors({&x, &x})
                            .Build();
    gert::TilingContext& built = *holder.GetContext();
    const gert::RuntimeAttrs& attrs = *built.GetAttrs();
    std::printf("built %s of %ld: %ld %d %ld, deterministic %d, room %d %d\n", built.GetNodeType(),
                built.GetOutputShape(1)->GetStorageShape().GetShapeSize(), *attrs.GetInt(0), *attrs.GetBool(1),
                attrs.GetListInt(2)->GetData()[1], built.GetDeterministic(), built.GetTilingData<int32_t>() != nullptr,
                built.GetTilingData<int64_t>() != nullptr);
}

ge::graphStatus Tile(gert::TilingContext* context) {
    if (*context->GetAttrs()->GetBool(1)) {
        OpLogSub(OP, DLOG_ERROR, context->GetNodeName(), "refused %d times", 1);                         // @sub
        if (AlogCheckDebugLevel(OP, DLOG_ERROR) == 1) AlogRecord(OP, DLOG_TYPE_DEBUG, DLOG_ERROR, "a");  // @alog
        ErrorManager::GetInstance().ATCReportErrMessage("E1", {"key"}, {"value"});                       // @manager
        return ge::GRAPH_FAILED;
    }
    PrintAnswers();
    PrintShared();
    PrintBuilt(*context);
    const uint16_t list[] = {4, 5, 6};
    Plan plan;
    plan.first.set_small(1);
    plan.first.set_large(2);
    plan.set_flag(3);
    plan.set_list(list);
    plan.second.set_small(7);
    plan.set_last(8);
    Store(&plan, *context->GetRawTilingData());
    // The toolkit drops a value that has no parameter.
    context->SetTilingKey(GET_TPL_TILING_KEY(1, 9));
    if (SharedKey(true) != context->GetTilingKey()) return ge::GRAPH_FAILED;
    return context->SetBlockDim(1);
}

/// x is reduced, and the result is broadcast with [2, 1, 1].
ge::graphStatus Infer(gert::InferShapeContext* context) {  // @infer
    if (Ops::Base::InferShape4Reduce(context) != ge::GRAPH_SUCCESS) return ge::GRAPH_FAILED;
    gert::Shape* output = context->GetOutputShape(0);
    const gert::Shape other{2, 1, 1};
    if (!Ops::Base::BroadcastShape(output, &other, output)) return ge::GRAPH_FAILED;
    std::printf("inferred %s\n", Ops::Base::ToString(*output).c_str());
    return ge::GRAPH_SUCCESS;
}

}  // namespace
}  // namespace optiling

namespace ops {

class Toolkit : public OpDef {
public:
    explicit Toolkit(const char* name) : OpDef(name) {
        Input("x").DataType({ge::DT_FLOAT});
        Input("axes").DataType({ge::DT_INT32});
        Output("joint").DataType({ge::DT_FLOAT}).InitValue({ScalarType::FLOAT32, 5});
        Attr("keep").AttrType(OPTIONAL).Bool(false);
        Attr("refuse").AttrType(OPTIONAL).Bool(false);
        SetInferShape(optiling::Infer);
        AICore().SetTiling(optiling::Tile).AddConfig("ascend910b");
    }
};
OP_ADD(Toolkit);

// A second OpDef that is only read from is no second operator.
const optiling::OpCheckFuncHelper kCheck(FUNC_CHECK_SUPPORTED, "Toolkit", Toolkit("Other").AICore().GetCheckSupport());

}  // namespace ops
