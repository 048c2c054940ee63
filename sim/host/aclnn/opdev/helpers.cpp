#include "sim/host/aclnn/opdev/helpers.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "sim/host/acl/program_host.h"
#include "sim/host/aclnn/transfer.h"
#include "sim/include/vendor/aclnn_kernels/cast.h"
#include "sim/include/vendor/aclnn_kernels/pad.h"
#include "sim/include/vendor/aclnn_kernels/slice.h"
#include "sim/include/vendor/aclnn_kernels/transpose.h"

namespace ascsim {
namespace {

op::Shape shape_from(const op::ShapeVector& extents) {
    op::Shape shape;
    op::ToShape(extents, shape);
    return shape;
}

op::ShapeVector integers_of(const aclIntArray& array) { return {array.GetData(), array.GetData() + array.Size()}; }

op::ShapeVector integers_of(const aclTensor& tensor) {
    if (!tensor.storage->host)
        throw Error(Code::Unsupported,
                    "a helper operator whose positions or counts are in device memory is not supported");
    check_view(ProgramHost::Access()->memory(), tensor, "a list of positions");
    op::ShapeVector values(static_cast<std::size_t>(tensor.Numel()));
    op::internal::ConvertElements(tensor.GetData(), tensor.GetDataType(), values.data(), ge::DT_INT64, values.size());
    return values;
}

std::size_t helper_axis(std::int64_t axis, const op::Shape& shape) {
    const auto rank = static_cast<std::int64_t>(shape.GetDimNum());
    require_of_helper(axis >= -rank && axis < rank,
                      fmt::format("a tensor of {} dimensions has no axis {}", rank, axis));
    return static_cast<std::size_t>(axis < 0 ? axis + rank : axis);
}

aclTensor broadcast_view(const aclTensor& x, const op::Shape& shape) {
    const aclTensor dense = as_kernel_sees(x);
    op::Shape common;
    require_of_helper(x.Numel() == 1 || (op::BroadcastInferShape(x.GetViewShape(), shape, common) && common == shape),
                      fmt::format("the shape {} does not broadcast to {}", op::ToString(x.GetViewShape()).GetString(),
                                  op::ToString(shape).GetString()));
    op::Strides strides(shape.GetDimNum(), 0);
    for (std::size_t back = 1, rank = x.GetViewShape().GetDimNum(); back <= rank; ++back) {
        if (x.GetViewShape()[rank - back] != 1) strides[strides.size() - back] = dense.GetViewStrides()[rank - back];
    }
    aclTensor view = with_shape(x, shape);
    view.SetViewStrides(strides);
    return view;
}

aclTensor transposed_view(const aclTensor& x, const op::ShapeVector& order) {
    const aclTensor dense = as_kernel_sees(x);
    op::Shape shape;
    op::Strides strides;
    std::set<std::size_t> axes;
    for (const std::int64_t each : order) {
        const std::size_t axis = helper_axis(each, x.GetViewShape());
        axes.insert(axis);
        shape.AppendDim(x.GetViewShape()[axis]);
        strides.push_back(dense.GetViewStrides()[axis]);
    }
    require_of_helper(axes.size() == order.size() && axes.size() == x.GetViewShape().GetDimNum(),
                      "the order must name each axis once");
    aclTensor view = with_shape(x, shape);
    view.SetViewStrides(strides);
    return view;
}

aclTensor sliced_view(const aclTensor& x, const op::ShapeVector& offsets, op::ShapeVector sizes) {
    const op::Shape& shape = x.GetViewShape();
    require_of_helper(offsets.size() == shape.GetDimNum() && sizes.size() == offsets.size(),
                      "each axis needs an offset and a size");
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
        if (sizes[axis] == -1) sizes[axis] = shape[axis] - offsets[axis];
    }
    return box_of(as_kernel_sees(x), offsets, shape_from(sizes));
}

const aclTensor* copy_into(Executor& executor, const std::string& helper, const aclTensor& view, const aclTensor& out) {
    require_of_helper(view.Numel() == out.Numel(),
                      fmt::format("the result has {} elements, and the output {}", view.Numel(), out.Numel()));
    executor.add_transfer(helper, view, as_kernel_sees(out));
    return &out;
}

const aclTensor* copy_of_view(aclOpExecutor* executor, const char* helper, const aclTensor& view, op::Format format) {
    const aclTensor* out = executor->AllocTensor(view.GetViewShape(), view.GetDataType(), format);
    return copy_into(executor_of(executor), helper, view, *out);
}

/// All that lies in memory, the padding of a blocked format included.
aclTensor all_elements(const aclTensor& x) {
    const bool blocked = op::IsPrivateFormat(op::GetPrimaryFormat(x.GetStorageFormat()));
    return with_shape(x, blocked ? x.GetStorageShape() : x.GetViewShape());
}

aclTensor* tensor_like(aclOpExecutor* executor, const aclTensor& x, op::DataType type) {
    return executor->AllocTensor(all_elements(x).GetViewShape(), x.GetViewShape(), type, x.GetStorageFormat(),
                                 x.GetViewFormat());
}

const aclTensor* filled_like(const char* helper, const aclTensor* x, std::int64_t value, aclOpExecutor* executor) {
    return as_helper(helper, {x}, [&] {
        const aclTensor* out = tensor_like(executor, *x, x->GetDataType());
        add_fill(executor_of(executor), helper, value, all_elements(*out));
        return out;
    });
}

aclTensor constant_tensor(std::int64_t value, op::DataType type) {
    aclTensor constant = tensor_on_host({}, type);
    if (value != 0) constant.SetData(0, value, type);
    return constant;
}

}  // namespace

const aclTensor* as_helper(const char* name, std::initializer_list<const void*> required,
                           const std::function<const aclTensor*()>& work) {
    const ProgramHost::Access host;
    try {
        require_of_helper(std::ranges::count(required, nullptr) == 0, "an argument is a null pointer");
        return work();
    } catch (const AclnnRefusal& refusal) {
        const Location place = ProgramHost::calling_place();
        ascsim_host::Log(ascsim_host::Level::Error, place.file.c_str(), place.line, "in %s, %s", name,
                         refusal.message.c_str());
        return nullptr;
    } catch (const Error& error) {
        host->stop(error.diagnostic);
    }
}

void require_of_helper(bool condition, const std::string& reason) {
    if (!condition) throw AclnnRefusal{.message = reason};
}

aclTensor as_kernel_sees(const aclTensor& tensor) { return with_shape(tensor, tensor.GetViewShape()); }

aclTensor box_of(aclTensor view, const op::ShapeVector& offsets, const op::Shape& shape) {
    const op::Strides strides = view.GetViewStrides();
    for (std::size_t axis = 0; axis < strides.size(); ++axis) {
        require_of_helper(
            offsets[axis] >= 0 && shape[axis] >= 0 && offsets[axis] + shape[axis] <= view.GetViewShape()[axis],
            fmt::format("the elements {} to {} are not within the {} of axis {}", offsets[axis],
                        offsets[axis] + shape[axis] - 1, view.GetViewShape()[axis], axis));
    }
    view.SetViewOffset(std::inner_product(strides.begin(), strides.end(), offsets.begin(), view.GetViewOffset()));
    view.SetViewShape(shape);
    view.SetViewStrides(strides);
    return view;
}

void add_fill(Executor& executor, const std::string& helper, std::int64_t value, const aclTensor& to) {
    executor.add_transfer(helper, broadcast_view(constant_tensor(value, to.GetDataType()), to.GetViewShape()), to);
}

bool add_helper_launch(const std::string& type, Executor& executor, const op::OpArgContext& args) {
    const auto tensor = [&](op::OpArgDef role, std::size_t position) -> const aclTensor& {
        const std::vector<op::OpArg>& list = args.lists[role].args;
        require_of_helper(position < list.size() && list[position].kind == op::OpArg::Kind::Tensor &&
                              list[position].object != nullptr,
                          "a tensor is missing");
        return *static_cast<const aclTensor*>(list[position].object);
    };
    const auto in = [&](std::size_t position) -> const aclTensor& { return tensor(op::OP_INPUT_ARG, position); };
    const auto out = [&] { return all_elements(tensor(op::OP_OUTPUT_ARG, 0)); };
    const auto spread = [&](const aclTensor& x) { return broadcast_view(x, out().GetViewShape()); };
    const std::map<std::string, std::function<aclTensor()>> results{
        {"Cast", [&] { return all_elements(in(0)); }},
        {"TensorMove", [&] { return all_elements(in(0)); }},
        {"BroadcastTo", [&] { return spread(in(0)); }},
        {"Expand", [&] { return spread(in(0)); }},
        {"Fill", [&] { return spread(in(1)); }},
        {"ZerosLike", [&] { return spread(constant_tensor(0, out().GetDataType())); }},
        {"OnesLike", [&] { return spread(constant_tensor(1, out().GetDataType())); }},
        {"Transpose", [&] { return transposed_view(in(0), integers_of(in(1))); }},
        {"Slice", [&] { return sliced_view(in(0), integers_of(in(1)), integers_of(in(2))); }}};
    const auto found = results.find(type);
    if (found != results.end()) copy_into(executor, type, found->second(), out());
    return found != results.end();
}

}  // namespace ascsim

// The libraries of operators declare those that the aclnn_kernels headers do not.
// NOLINTBEGIN(readability-identifier-naming)
namespace l0op {

using namespace ascsim;

const aclTensor* Cast(const aclTensor* x, op::DataType dstDtype, aclOpExecutor* executor) {
    return as_helper(__func__, {x}, [&]() -> const aclTensor* {
        if (x->GetDataType() == dstDtype) return x;
        const aclTensor* out = tensor_like(executor, *x, dstDtype);
        executor_of(executor).add_transfer("Cast", all_elements(*x), all_elements(*out));
        return out;
    });
}

const aclTensor* CastOnlyForConvBackward(const aclTensor* x, op::DataType dstDtype, aclOpExecutor* executor) {
    return Cast(x, dstDtype, executor);
}

ASCSIM_EXPORT const aclTensor* TensorMove(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
    return as_helper(__func__, {x, y}, [&] {
        copy_into(executor_of(executor), "TensorMove", all_elements(*x), all_elements(*y));
        return y;
    });
}

const aclTensor* Transpose(const aclTensor* x, const aclTensor* y, const aclTensor* perm, aclOpExecutor* executor) {
    return as_helper(__func__, {x, y, perm}, [&] {
        return copy_into(executor_of(executor), "Transpose", transposed_view(*x, integers_of(*perm)), *y);
    });
}

const aclTensor* Transpose(const aclTensor* x, const aclIntArray* perm, aclOpExecutor* executor) {
    return as_helper(__func__, {x, perm}, [&] {
        return copy_of_view(executor, "Transpose", transposed_view(*x, integers_of(*perm)), ge::FORMAT_ND);
    });
}

const aclTensor* Slice(const aclTensor* x, const aclTensor* y, const aclTensor* offset, const aclTensor* size,
                       aclOpExecutor* executor) {
    return as_helper(__func__, {x, y, offset, size}, [&] {
        return copy_into(executor_of(executor), "Slice", sliced_view(*x, integers_of(*offset), integers_of(*size)), *y);
    });
}

const aclTensor* Slice(const aclTensor* x, const aclIntArray* offsets, const aclIntArray* size,
                       aclOpExecutor* executor) {
    return as_helper(__func__, {x, offsets, size}, [&] {
        return copy_of_view(executor, "Slice", sliced_view(*x, integers_of(*offsets), integers_of(*size)),
                            x->GetStorageFormat());
    });
}

ASCSIM_EXPORT const aclTensor* BroadcastTo(const aclTensor* x, const aclTensor* y, const aclTensor* /*shape*/,
                                           aclOpExecutor* executor) {
    return as_helper(__func__, {x, y}, [&] {
        return copy_into(executor_of(executor), "BroadcastTo", broadcast_view(*x, y->GetViewShape()), *y);
    });
}

ASCSIM_EXPORT const aclTensor* BroadcastTo(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor) {
    return as_helper(__func__, {x, shape}, [&] {
        return copy_of_view(executor, "BroadcastTo", broadcast_view(*x, shape_from(integers_of(*shape))),
                            ge::FORMAT_ND);
    });
}

/// An extent of -1 stays as it is.
ASCSIM_EXPORT const aclTensor* Expand(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor) {
    return as_helper(__func__, {x, shape}, [&] {
        op::ShapeVector extents = integers_of(*shape);
        const std::size_t rank = x->GetViewShape().GetDimNum();
        for (std::size_t back = 1; back <= std::min(rank, extents.size()); ++back) {
            if (extents[extents.size() - back] == -1) extents[extents.size() - back] = x->GetViewShape()[rank - back];
        }
        return copy_of_view(executor, "Expand", broadcast_view(*x, shape_from(extents)), ge::FORMAT_ND);
    });
}

ASCSIM_EXPORT const aclTensor* Fill(const aclTensor* /*dims*/, const aclTensor* value, const aclIntArray* outShape,
                                    aclOpExecutor* executor) {
    return as_helper(__func__, {value, outShape}, [&] {
        const aclTensor view = broadcast_view(with_shape(*value, {}), shape_from(integers_of(*outShape)));
        return copy_of_view(executor, "Fill", view, ge::FORMAT_ND);
    });
}

ASCSIM_EXPORT const aclTensor* ZerosLike(const aclTensor* x, aclOpExecutor* executor) {
    return filled_like(__func__, x, 0, executor);
}

ASCSIM_EXPORT const aclTensor* OnesLike(const aclTensor* x, aclOpExecutor* executor) {
    return filled_like(__func__, x, 1, executor);
}

const aclTensor* Pad(const aclTensor* x, const aclTensor* paddings, aclOpExecutor* executor) {
    return as_helper(__func__, {x, paddings}, [&] {
        const op::ShapeVector counts = integers_of(*paddings);
        op::Shape shape = x->GetViewShape();
        require_of_helper(counts.size() == 2 * shape.GetDimNum(), "each axis needs two counts");
        op::ShapeVector before;
        for (std::size_t axis = 0; axis < shape.GetDimNum(); ++axis) {
            before.push_back(counts[2 * axis]);
            shape[axis] += counts[2 * axis] + counts[2 * axis + 1];
        }
        const aclTensor* out = executor->AllocTensor(shape, x->GetDataType(), x->GetViewFormat());
        add_fill(executor_of(executor), "Pad", 0, *out);
        executor_of(executor).add_transfer("Pad", as_kernel_sees(*x), box_of(*out, before, x->GetViewShape()));
        return out;
    });
}

ASCSIM_EXPORT const aclTensor* ConcatD(const aclTensorList* inputs, int64_t dim, op::DataType outDtype,
                                       aclOpExecutor* executor) {
    return as_helper(__func__, {inputs}, [&] {
        require_of_helper(inputs->Size() > 0, "the list is empty");
        op::Shape shape = (*inputs)[0]->GetViewShape();
        const std::size_t axis = helper_axis(dim, shape);
        for (uint64_t i = 1; i < inputs->Size(); ++i) shape[axis] += (*inputs)[i]->GetViewShape()[axis];
        const aclTensor* out = executor->AllocTensor(shape, outDtype, (*inputs)[0]->GetViewFormat());
        op::ShapeVector offsets(shape.GetDimNum(), 0);
        for (uint64_t i = 0; i < inputs->Size(); ++i) {
            const aclTensor part = as_kernel_sees(*(*inputs)[i]);
            shape[axis] = part.GetViewShape()[axis];
            require_of_helper(shape == part.GetViewShape(), "the shapes differ along another axis");
            executor_of(executor).add_transfer("ConcatD", part, box_of(*out, offsets, shape));
            offsets[axis] += shape[axis];
        }
        return out;
    });
}

ASCSIM_EXPORT const aclTensor* ConcatD(const aclTensorList* inputs, int64_t dim, aclOpExecutor* executor) {
    const bool has_first = inputs != nullptr && inputs->Size() > 0;
    return ConcatD(inputs, dim, has_first ? (*inputs)[0]->GetDataType() : ge::DT_UNDEFINED, executor);
}

ASCSIM_EXPORT const aclTensorList* SplitV(const aclTensor* x, const aclIntArray* splitSize, int64_t dim,
                                          aclOpExecutor* executor) {
    std::vector<const aclTensor*> parts;
    const aclTensor* done = as_helper(__func__, {x, splitSize}, [&] {
        op::Shape shape = x->GetViewShape();
        const std::size_t axis = helper_axis(dim, shape);
        op::ShapeVector offsets(shape.GetDimNum(), 0);
        for (const int64_t size : integers_of(*splitSize)) {
            shape[axis] = size;
            parts.push_back(
                copy_of_view(executor, "SplitV", box_of(as_kernel_sees(*x), offsets, shape), ge::FORMAT_ND));
            offsets[axis] += size;
        }
        return x;
    });
    return done == nullptr ? nullptr : executor->AllocTensorList(parts.data(), parts.size());
}

}  // namespace l0op
// NOLINTEND(readability-identifier-naming)
