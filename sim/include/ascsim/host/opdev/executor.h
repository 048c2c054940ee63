// The executor: it owns what an aclnn interface makes, and lists the launches that the second call then runs.
#pragma once

#include "tensor.h"

namespace op {

enum OpArgDef {
    OP_INPUT_ARG,
    OP_OUTPUT_ARG,
    OP_ATTR_ARG,
    OP_WORKSPACE_ARG,
    OP_OUTSHAPE_ARG,
    OP_OPTION_ARG,
    OP_EXEC_MODE_ARG,
    OP_MEMSET_ARG,
    OP_NO_ARG
};

/// A tensor or an attribute of a launch.
struct OpArg {
    enum class Kind : uint8_t { Tensor, Tensors, Integer, Real, Text, Integers, Reals, Bools };

    OpArg(std::nullptr_t) {}
    OpArg(const aclTensor* tensor) : object(tensor) {}
    OpArg(const aclTensorList* list) : kind(Kind::Tensors), object(list) {}
    OpArg(const aclIntArray* array) : kind(Kind::Integers), object(array) {}
    OpArg(const aclFloatArray* array) : kind(Kind::Reals), object(array) {}
    OpArg(const aclBoolArray* array) : kind(Kind::Bools), object(array) {}
    OpArg(const char* string)
        : kind(string == nullptr ? Kind::Tensor : Kind::Text), text(string == nullptr ? "" : string) {}
    OpArg(const std::string& string) : kind(Kind::Text), text(string) {}
    OpArg(const std::string* string) : OpArg(string == nullptr ? nullptr : string->c_str()) {}
    OpArg(const aclScalar* scalar) {
        if (scalar == nullptr) return;
        *this = IsFloatingType(scalar->GetDataType()) ? OpArg(scalar->ToDouble()) : OpArg(scalar->ToInt64());
    }
    template <class T, std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>, bool> = true>
    OpArg(T number) : kind(Kind::Integer), integer(static_cast<int64_t>(number)) {}
    OpArg(double number) : kind(Kind::Real), real(number) {}

    /// A null tensor stands for anything that is absent.
    Kind kind = Kind::Tensor;
    const void* object = nullptr;
    int64_t integer = 0;
    double real = 0;
    std::string text;
};

struct OpArgList {
    OpArgDef role = OP_NO_ARG;
    std::vector<OpArg> args;
};

struct OpArgContext {
    /// Lists of one role are joined.
    ASCSIM_EXPORT OpArgContext(std::initializer_list<OpArgList> given);
    OpArgList* GetOpArg(OpArgDef role) { return &lists[role]; }
    bool ContainsOpArgType(OpArgDef role) const { return !lists[role].args.empty(); }

    OpArgList lists[OP_NO_ARG + 1];
};

ASCSIM_EXPORT uint32_t GenOpTypeId(const char* name);

namespace internal {

/// `file` has the call, and helps to find the operator's project.
ASCSIM_EXPORT aclnnStatus AddLaunch(uint32_t type, aclOpExecutor* executor, const OpArgContext& args, const char* file);
ASCSIM_EXPORT aclnnStatus InferShapes(uint32_t type, const OpArgContext& args, const char* file);
/// For a processor that is not simulated, such as the AI CPU.
ASCSIM_EXPORT aclnnStatus AddLaunchOn(const char* processor, uint32_t type, aclOpExecutor* executor,
                                      const OpArgContext& args);

/// While one lives, the errors that an interface logs are kept. They are reported unless an executor is handed over.
struct ASCSIM_EXPORT FirstPhase {
    explicit FirstPhase(const char* name);
    ~FirstPhase();
    FirstPhase(const FirstPhase&) = delete;
    FirstPhase& operator=(const FirstPhase&) = delete;
};

}  // namespace internal
}  // namespace op

struct ASCSIM_EXPORT aclOpExecutor : op::Object {
    aclTensor* AllocTensor(const op::Shape& storageShape, const op::Shape& originShape, op::DataType dataType,
                           op::Format storageFormat, op::Format originFormat);
    aclTensor* AllocTensor(const op::Shape& shape, op::DataType dataType, op::Format format = ge::FORMAT_ND);
    aclTensor* AllocTensor(op::DataType dataType, op::Format storageFormat, op::Format originFormat);
    aclTensor* AllocHostTensor(const op::Shape& storageShape, const op::Shape& originShape, op::DataType dataType,
                               op::Format storageFormat, op::Format originFormat);
    aclTensor* AllocHostTensor(const op::Shape& shape, op::DataType dataType, op::Format format = ge::FORMAT_ND);
    template <class T>
    aclTensor* AllocHostTensor(const T* value, uint64_t size, op::DataType dataType) {
        aclTensor* const tensor = AllocHostTensor(op::Shape{static_cast<int64_t>(size)}, dataType);
        tensor->SetData(value, size, dataType);
        return tensor;
    }

    aclTensor* CreateView(const aclTensor* tensor, const op::Shape& shape, int64_t offset);
    aclTensor* CreateView(const aclTensor* tensor, const op::Shape& oriShape, const op::Shape& storageShape,
                          const op::Strides& oriStride, int64_t offset);

    aclIntArray* AllocIntArray(const int64_t* value, uint64_t size);
    aclFloatArray* AllocFloatArray(const float* value, uint64_t size);
    aclBoolArray* AllocBoolArray(const bool* value, uint64_t size);
    aclTensorList* AllocTensorList(const aclTensor* const* tensors, uint64_t size);
    aclScalarList* AllocScalarList(const aclScalar* const* scalars, uint64_t size);
    aclScalar* AllocScalar(const void* data, op::DataType dataType);
    template <class T>
    aclScalar* AllocScalar(T value) {
        return AllocScalar(&value, op::internal::TypeOf<T>());
    }

    /// These give tensors on the host.
    const aclTensor* ConvertToTensor(const aclScalar* value, op::DataType dataType);
    template <class T>
    const aclTensor* ConvertToTensor(const T* value, uint64_t size, op::DataType dataType) {
        return AllocHostTensor(value, size, dataType);
    }
    template <class T>
    const aclTensor* ConvertToTensor(const aclArray<T>* value, op::DataType dataType) {
        return value == nullptr ? nullptr : AllocHostTensor(value->GetData(), value->Size(), dataType);
    }

    uint64_t GetWorkspaceSize() const;
    uint64_t GetLinearWorkspaceSize() const { return GetWorkspaceSize(); }
    /// `tensorMiddle` lies in the memory of `tensorOut`, also after that has been given another address.
    void AddTensorRelation(const aclTensor* tensorOut, const aclTensor* tensorMiddle);
    /// There is no cache of executors to leave.
    void AbandonCache(bool disableRepeat = false);
    aclnnStatus SetRepeatable();
    bool IsRepeatable() const;
};

class ASCSIM_EXPORT UniqueExecutor {
public:
    explicit UniqueExecutor(const char* funcName);
    ~UniqueExecutor();
    UniqueExecutor(const UniqueExecutor&) = delete;
    UniqueExecutor& operator=(const UniqueExecutor&) = delete;

    aclOpExecutor* get() const { return executor_; }
    aclOpExecutor* operator->() const { return executor_; }
    void ReleaseTo(aclOpExecutor** executor);

private:
    op::internal::FirstPhase phase_;
    aclOpExecutor* executor_;
};

ASCSIM_EXPORT aclnnStatus CommonOpExecutorRun(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                              aclrtStream stream);
