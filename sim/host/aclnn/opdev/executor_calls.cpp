// What a hand-written interface asks of its executor.
#include <fmt/core.h>

#include <algorithm>

#include "sim/host/acl/program_host.h"
#include "sim/host/aclnn/executor.h"
#include "sim/host/aclnn/transfer.h"
#include "sim/host/host_log.h"

namespace ascsim {
namespace {

/// Interfaces call each other, and the outermost one reports.
struct FirstPhases {
    int depth = 0;
    std::string name;
    bool handed_over = false;
} first_phases;

template <class Object, class... Arguments>
Object* make_owned(const aclOpExecutor* owner, const Arguments&... arguments) {
    const ProgramHost::Access host;
    auto* const made = make_aclnn_object<Object>(arguments...);
    executor_of(owner).objects.push_back(made);
    return made;
}

std::string second_call_of(std::string_view first) {
    return std::string(first.substr(0, first.rfind("GetWorkspaceSize")));
}

}  // namespace
}  // namespace ascsim

op::internal::FirstPhase::FirstPhase(const char* name) {
    const ascsim::ProgramHost::Access host;
    if (ascsim::first_phases.depth++ > 0) return;
    ascsim::first_phases = {1, name};
    ascsim::forget_host_log();
}

op::internal::FirstPhase::~FirstPhase() {
    using namespace ascsim;
    const ProgramHost::Access host;
    if (--first_phases.depth > 0 || first_phases.handed_over || logged_errors().empty()) return;
    Location first = logged_errors().front();
    const std::string reason = std::exchange(first.note, {});
    host->fail(ACLNN_ERR_PARAM_INVALID, {.code = Code::BadParameter,
                                         .message = fmt::format("{} fails: {}", first_phases.name, reason),
                                         .locations = {first},
                                         .severity = Severity::Warning});
}

UniqueExecutor::UniqueExecutor(const char* funcName) : phase_(funcName) {
    const ascsim::ProgramHost::Access host;
    executor_ = ascsim::make_executor(ascsim::second_call_of(ascsim::first_phases.name));
}

UniqueExecutor::~UniqueExecutor() { aclDestroyAclOpExecutor(executor_); }

void UniqueExecutor::ReleaseTo(aclOpExecutor** executor) {
    if (executor == nullptr) return;
    const ascsim::ProgramHost::Access host;
    *executor = std::exchange(executor_, nullptr);
    ascsim::first_phases.handed_over = true;
}

aclTensor* aclOpExecutor::AllocTensor(const op::Shape& storageShape, const op::Shape& originShape,
                                      op::DataType dataType, op::Format storageFormat, op::Format originFormat) {
    auto* const tensor = ascsim::make_owned<aclTensor>(this, ascsim::with_shape({}, originShape));
    tensor->storage = std::make_shared<aclStorage>(true);
    tensor->SetStorageShape(storageShape);
    tensor->SetDataType(dataType);
    tensor->SetStorageFormat(storageFormat);
    tensor->SetOriginalFormat(originFormat);
    tensor->SetViewFormat(originFormat);
    return tensor;
}

aclTensor* aclOpExecutor::AllocTensor(const op::Shape& shape, op::DataType dataType, op::Format format) {
    return AllocTensor(shape, shape, dataType, format, format);
}

aclTensor* aclOpExecutor::AllocTensor(op::DataType dataType, op::Format storageFormat, op::Format originFormat) {
    return AllocTensor({}, {}, dataType, storageFormat, originFormat);
}

aclTensor* aclOpExecutor::AllocHostTensor(const op::Shape& storageShape, const op::Shape& originShape,
                                          op::DataType dataType, op::Format storageFormat, op::Format originFormat) {
    aclTensor* const tensor = AllocTensor(storageShape, originShape, dataType, storageFormat, originFormat);
    tensor->storage = ascsim::tensor_on_host(storageShape, dataType).storage;
    return tensor;
}

aclTensor* aclOpExecutor::AllocHostTensor(const op::Shape& shape, op::DataType dataType, op::Format format) {
    return AllocHostTensor(shape, shape, dataType, format, format);
}

aclTensor* aclOpExecutor::CreateView(const aclTensor* tensor, const op::Shape& shape, int64_t offset) {
    if (tensor == nullptr) return nullptr;
    auto* const view = ascsim::make_owned<aclTensor>(this, ascsim::with_shape(*tensor, shape));
    view->SetViewOffset(offset);
    return view;
}

aclTensor* aclOpExecutor::CreateView(const aclTensor* tensor, const op::Shape& oriShape, const op::Shape& storageShape,
                                     const op::Strides& oriStride, int64_t offset) {
    aclTensor* const view = CreateView(tensor, oriShape, offset);
    if (view == nullptr) return nullptr;
    view->SetStorageShape(storageShape);
    view->SetViewStrides(oriStride);
    return view;
}

aclIntArray* aclOpExecutor::AllocIntArray(const int64_t* value, uint64_t size) {
    return ascsim::make_owned<aclIntArray>(this, value, size);
}
aclFloatArray* aclOpExecutor::AllocFloatArray(const float* value, uint64_t size) {
    return ascsim::make_owned<aclFloatArray>(this, value, size);
}
aclBoolArray* aclOpExecutor::AllocBoolArray(const bool* value, uint64_t size) {
    return ascsim::make_owned<aclBoolArray>(this, value, size);
}
aclTensorList* aclOpExecutor::AllocTensorList(const aclTensor* const* tensors, uint64_t size) {
    return ascsim::make_owned<aclTensorList>(this, tensors, size);
}
aclScalarList* aclOpExecutor::AllocScalarList(const aclScalar* const* scalars, uint64_t size) {
    return ascsim::make_owned<aclScalarList>(this, scalars, size);
}
aclScalar* aclOpExecutor::AllocScalar(const void* data, op::DataType dataType) {
    return ascsim::make_owned<aclScalar>(this, data, dataType);
}

const aclTensor* aclOpExecutor::ConvertToTensor(const aclScalar* value, op::DataType dataType) {
    if (value == nullptr) return nullptr;
    aclTensor* const tensor = AllocHostTensor(op::Shape(), dataType);
    if (dataType == ge::DT_BOOL) {
        tensor->SetData(0, value->ToBool(), dataType);
    } else {
        op::internal::ConvertElements(value->GetData(), value->GetDataType(), tensor->GetData(), dataType, 1);
    }
    return tensor;
}

uint64_t aclOpExecutor::GetWorkspaceSize() const {
    const ascsim::ProgramHost::Access host;
    return static_cast<uint64_t>(ascsim::executor_of(this).workspace().value);
}

void aclOpExecutor::AddTensorRelation(const aclTensor* tensorOut, const aclTensor* tensorMiddle) {
    const ascsim::ProgramHost::Access host;
    ascsim::executor_of(this).relations.emplace_back(tensorOut->storage, tensorMiddle->storage);
}

void aclOpExecutor::AbandonCache(bool disableRepeat) {
    const ascsim::ProgramHost::Access host;
    if (disableRepeat) ascsim::executor_of(this).may_repeat = false;
}

aclnnStatus aclOpExecutor::SetRepeatable() { return aclSetAclOpExecutorRepeatable(this); }

bool aclOpExecutor::IsRepeatable() const {
    const ascsim::ProgramHost::Access host;
    return ascsim::executor_of(this).repeatable;
}

op::OpArgContext::OpArgContext(std::initializer_list<OpArgList> given) {
    for (const OpArgList& list : given) {
        lists[list.role].role = list.role;
        std::ranges::copy(list.args, std::back_inserter(lists[list.role].args));
    }
}
