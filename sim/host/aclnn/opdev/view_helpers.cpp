// The helper operators that make a view, or go between a view and a contiguous tensor.
#include <fmt/core.h>

#include <algorithm>

#include "sim/host/acl/program_host.h"
#include "sim/host/aclnn/opdev/helpers.h"
#include "sim/host/aclnn/transfer.h"
#include "sim/include/vendor/acl/acl_rt.h"
#include "sim/include/vendor/aclnn_kernels/contiguous.h"
#include "sim/include/vendor/aclnn_kernels/reshape.h"
#include "sim/include/vendor/aclnn_kernels/transdata.h"
#include "sim/include/vendor/opdev/framework_op.h"
#include "sim/include/vendor/opdev/tensor_view_utils.h"

namespace ascsim {
namespace {

const aclTensor* reshaped_view(const aclTensor& x, const op::Shape& shape, aclOpExecutor* executor) {
    const bool stays = x.GetViewShape() == shape && x.GetStorageShape() == shape && x.GetOriginalShape() == shape;
    return stays ? &x : executor->CreateView(&x, shape, x.GetViewOffset());
}

/// The steps that give x then write straight into y.
const aclTensor* place_in(const aclTensor& x, const aclTensor& y, aclOpExecutor* executor) {
    x.SetFromWorkspace(false);
    x.SetStorageAddr(y.GetStorageAddr());
    x.storage->SetStorageOffset(y.GetViewOffset() + y.GetStorageOffset());
    executor->AddTensorRelation(&y, &x);
    return &y;
}

std::set<std::size_t> named_axes(const aclIntArray& axes, std::size_t rank) {
    std::set<std::size_t> named;
    for (std::uint64_t i = 0; i < axes.Size(); ++i) {
        const std::size_t axis = static_cast<std::size_t>(axes[i]) + (axes[i] < 0 ? rank : 0);
        require_of_helper(axis < rank, fmt::format("a tensor of {} dimensions has no axis {}", rank, axes[i]));
        named.insert(axis);
    }
    return named;
}

void require_contiguous(const aclTensor* x) { require_of_helper(op::IsContiguous(x), "the input is not contiguous"); }

}  // namespace
}  // namespace ascsim

// NOLINTBEGIN(readability-identifier-naming)
namespace l0op {

using namespace ascsim;

const aclTensor* Contiguous(const aclTensor* x, aclOpExecutor* executor) {
    return as_helper(__func__, {x}, [&]() -> const aclTensor* {
        if (op::IsContiguous(x)) return reshaped_view(*x, x->GetViewShape(), executor);
        require_of_helper(op::Validate(x), "the view extends outside its storage shape");
        const aclTensor* out = executor->AllocTensor(x->GetViewShape(), x->GetDataType(), x->GetStorageFormat());
        executor_of(executor).add_transfer("Contiguous", *x, *out);
        return out;
    });
}

const aclTensor* ViewCopy(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
    return as_helper(__func__, {x, y}, [&] {
        require_of_helper(!y->IsFromWorkspace(), "the output is an intermediate result");
        const bool fits = x->GetDataType() == y->GetDataType() &&
                          (x->GetStorageFormat() == y->GetStorageFormat() || x->GetStorageFormat() == ge::FORMAT_ND) &&
                          (x->GetViewShape() == y->GetViewShape() || (x->Numel() == 1 && y->Numel() == 1));
        require_of_helper(fits,
                          fmt::format("{} does not fit {}", x->ToString().GetString(), y->ToString().GetString()));
        Executor& listed = executor_of(executor);
        if (!op::IsContiguous(x) || !op::IsContiguous(y)) {
            listed.add_transfer("ViewCopy", *x, *y);
        } else if (x->IsFromWorkspace() && x->GetViewOffset() == 0 &&
                   listed.bytes_in(*x->storage).value <=
                       op::CalcShapeBytes(std::max(y->Numel(), x->Size()), y->GetDataType(), true)) {
            place_in(*x, *y, executor);
        } else if (x->IsFromWorkspace() || x->GetData() != y->GetData()) {
            const bool blocked = op::IsPrivateFormat(op::GetPrimaryFormat(x->GetStorageFormat()));
            const op::Shape& shape = blocked ? x->GetStorageShape() : x->GetViewShape();
            listed.add_transfer("ViewCopy", with_shape(*x, shape), with_shape(*y, shape));
        } else if (x->storage != y->storage) {
            // Either might be given another address.
            listed.may_repeat = false;
        }
        return y;
    });
}

const aclTensor* PickViewAsContiguous(const aclTensor* x, aclOpExecutor* executor) {
    return as_helper(__func__, {x}, [&] {
        require_of_helper(op::CanPickViewAsContiguous(x), "the view has gaps");
        return reshaped_view(*x, x->GetViewShape(), executor);
    });
}

const aclTensor* ReViewToOut(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
    return as_helper(__func__, {x, y}, [&] {
        require_of_helper(op::CanPickViewAsContiguous(y), "the output has gaps");
        require_of_helper(!y->IsFromWorkspace(), "the output is an intermediate result");
        return place_in(*x, *y, executor);
    });
}

const aclTensor* Reshape(const aclTensor* x, const op::Shape& shape, aclOpExecutor* executor) {
    return as_helper(__func__, {x}, [&] {
        require_contiguous(x);
        op::ShapeVector extents = op::ToShapeVector(shape);
        const std::int64_t size = shape.GetShapeSize();
        require_of_helper(size != 0, "the new shape is empty");
        if (const auto open = std::ranges::find(extents, -1); open != extents.end() && size < 0)
            *open = x->Numel() / -size;
        op::Shape whole;
        op::ToShape(extents, whole);
        require_of_helper(whole.GetShapeSize() == x->Numel() && std::ranges::count(extents, -1) == 0,
                          fmt::format("the shape {} cannot become {}", op::ToString(x->GetViewShape()).GetString(),
                                      op::ToString(shape).GetString()));
        const aclTensor* view = reshaped_view(*x, whole, executor);
        return whole.GetDimNum() == x->GetViewShape().GetDimNum() ? view : ReFormat(view, ge::FORMAT_ND);
    });
}

const aclTensor* Reshape(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor) {
    return as_helper(__func__, {shape}, [&] {
        op::Shape extents;
        op::ToShape(shape->GetData(), shape->Size(), extents);
        return Reshape(x, extents, executor);
    });
}

/// Without axes, every extent of one goes.
ASCSIM_EXPORT const aclTensor* SqueezeNd(const aclTensor* x, const aclIntArray* dim, aclOpExecutor* executor) {
    return as_helper(__func__, {x, dim}, [&] {
        require_contiguous(x);
        const op::Shape& given = x->GetViewShape();
        const std::set<std::size_t> axes = named_axes(*dim, given.GetDimNum());
        op::Shape shape;
        for (std::size_t axis = 0; axis < given.GetDimNum(); ++axis) {
            if (given[axis] != 1 || !(axes.empty() || axes.contains(axis))) shape.AppendDim(given[axis]);
        }
        return executor->CreateView(x, shape, x->GetViewOffset());
    });
}

ASCSIM_EXPORT const aclTensor* UnsqueezeNd(const aclTensor* x, const aclIntArray* dim, aclOpExecutor* executor) {
    return as_helper(__func__, {x, dim}, [&] {
        require_contiguous(x);
        const std::size_t rank = x->GetViewShape().GetDimNum() + dim->Size();
        const std::set<std::size_t> axes = named_axes(*dim, rank);
        require_of_helper(axes.size() == dim->Size(), "an axis is named twice");
        op::Shape shape;
        for (std::size_t axis = 0, next = 0; axis < rank; ++axis)
            shape.AppendDim(axes.contains(axis) ? 1 : x->GetViewShape()[next++]);
        return axes.empty() ? x : executor->CreateView(x, shape, x->GetViewOffset());
    });
}

ASCSIM_EXPORT const aclTensor* SqueezeNd(const aclTensor* x, int64_t dim, aclOpExecutor* executor) {
    return SqueezeNd(x, executor->AllocIntArray(&dim, 1), executor);
}

ASCSIM_EXPORT const aclTensor* UnsqueezeNd(const aclTensor* x, int64_t dim, aclOpExecutor* executor) {
    return UnsqueezeNd(x, executor->AllocIntArray(&dim, 1), executor);
}

const aclTensor* ReFormat(const aclTensor* x, const op::Format& format, aclOpExecutor* executor) {
    return as_helper(__func__, {x}, [&] {
        const std::string_view name = ge::GetFormatName(op::GetPrimaryFormat(format));
        const bool names_axes = name.size() > 3 && name.find_first_not_of("NCDHW") == std::string_view::npos;
        require_of_helper(
            !names_axes || name.size() == x->GetViewShape().GetDimNum(),
            fmt::format("the shape {} cannot have the format {}", op::ToString(x->GetViewShape()).GetString(), name));
        aclTensor* view = executor == nullptr ? const_cast<aclTensor*>(x)
                                              : executor->CreateView(x, x->GetViewShape(), x->GetViewOffset());
        view->SetViewFormat(format);
        view->SetOriginalFormat(format);
        view->SetStorageFormat(format);
        return view;
    });
}

}  // namespace l0op
// NOLINTEND(readability-identifier-naming)

const aclTensor* op::CopyToNpu(const aclTensor* src, aclOpExecutor* executor) {
    using namespace ascsim;
    return as_helper(__func__, {src}, [&] {
        require_of_helper(src->storage->host != nullptr, "the input is not on the host");
        const aclTensor* out =
            executor->AllocTensor(src->GetStorageShape(), src->GetOriginalShape(), src->GetDataType(),
                                  src->GetStorageFormat(), src->GetOriginalFormat());
        executor_of(executor).add_transfer("CopyToNpu", with_shape(*src, {src->Size()}),
                                           with_shape(*out, {src->Size()}));
        return out;
    });
}

const aclTensor* op::CopyToNpuSync(const aclTensor* src, aclOpExecutor* executor) {
    using namespace ascsim;
    return as_helper(__func__, {src}, [&] {
        require_of_helper(src->storage->host != nullptr, "the input is not on the host");
        const std::vector<unsigned char>& bytes = *src->storage->host;
        void* address = nullptr;
        require_of_helper(aclrtMalloc(&address, bytes.size(), ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS &&
                              aclrtMemcpy(address, bytes.size(), bytes.data(), bytes.size(),
                                          ACL_MEMCPY_HOST_TO_DEVICE) == ACL_SUCCESS,
                          "the copy failed");
        aclTensor* out = executor->CreateView(src, {}, 0);
        *out = *src;
        out->storage = std::make_shared<aclStorage>(address);
        return out;
    });
}

aclnnStatus op::CopyNpuToNpu(const aclTensor* src, const aclTensor* dst, aclOpExecutor* executor) {
    using namespace ascsim;
    const aclTensor* done = as_helper(__func__, {src, dst}, [&] {
        const std::int64_t size = CalcShapeBytes(src->Size(), src->GetDataType(), true);
        require_of_helper(size <= CalcShapeBytes(dst->Size(), dst->GetDataType(), true), "the output is too small");
        if (src->GetDataType() != dst->GetDataType())
            throw Error(Code::Unsupported, "CopyNpuToNpu between two dtypes is not supported");
        executor_of(executor).add_transfer("CopyNpuToNpu", with_shape(*src, {src->Size()}),
                                           with_shape(*dst, {src->Size()}));
        return dst;
    });
    return done == nullptr ? ACLNN_ERR_PARAM_INVALID : ACLNN_SUCCESS;
}
