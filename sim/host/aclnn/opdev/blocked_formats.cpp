// TransData: between a plain format and one that has blocks. It goes through a plain tensor that is padded to whole
// blocks, of which the blocked tensor is a strided view.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>

#include "sim/host/aclnn/opdev/helpers.h"
#include "sim/host/aclnn/transfer.h"
#include "sim/include/vendor/aclnn_kernels/transdata.h"

namespace ascsim {
namespace {

struct BlockedFormat {
    op::Format format;
    /// Outermost first. A small letter is the position within a block of that axis. In a matrix, B stands for the
    /// batch, and R and C for rows and columns.
    std::string_view axes;
    /// How many of the first axes its shape has as one.
    std::size_t merged;
    /// The block of C, unless the dtype decides it.
    std::int64_t c0;
};

constexpr std::int64_t kOtherBlock = 16;
constexpr std::array<BlockedFormat, 7> kBlockedFormats{{{ge::FORMAT_NC1HWC0, "NCHWc", 1, 0},
                                                        {ge::FORMAT_NDC1HWC0, "NDCHWc", 1, 0},
                                                        {ge::FORMAT_FRACTAL_Z, "CHWNnc", 3, 0},
                                                        {ge::FORMAT_FRACTAL_Z_3D, "DCHWNnc", 4, 0},
                                                        {ge::FORMAT_FRACTAL_NZ, "BCRrc", 1, 0},
                                                        {ge::FORMAT_FRACTAL_NZ_C0_16, "BCRrc", 1, 16},
                                                        {ge::FORMAT_FRACTAL_NZ_C0_32, "BCRrc", 1, 32}}};

class BlockedLayout {
public:
    BlockedLayout(const BlockedFormat& format, op::Format plain, const op::Shape& shape, std::int64_t c0)
        : format_(format), given_(shape), plain_(shape), letters_(ge::GetFormatName(plain)), c0_(c0) {
        if (const std::size_t rank = shape.GetDimNum(); is_matrix() && rank >= 2) {
            letters_ = "BRC";
            plain_ = {1, shape[rank - 2], shape[rank - 1]};
            for (std::size_t axis = 0; axis + 2 < rank; ++axis) plain_[0] *= shape[axis];
        }
        const auto is_there = [&](char letter) { return axis_of(letter) != std::string::npos; };
        if (letters_.size() != plain_.GetDimNum() || !std::ranges::all_of(format.axes, is_there)) {
            throw Error(Code::Unsupported, fmt::format("TransData between {} of the shape {} and {} is not supported",
                                                       ge::GetFormatName(plain), op::ToString(shape).GetString(),
                                                       ge::GetFormatName(format.format)));
        }
    }

    const op::Shape& plain() const { return plain_; }

    op::Shape padded() const {
        op::Shape shape = plain_;
        for (std::size_t axis = 0; axis < letters_.size(); ++axis) shape[axis] = round_up(shape[axis], block_of(axis));
        return shape;
    }

    aclTensor blocks_in(aclTensor padded) const {
        op::Shape shape;
        op::Strides strides;
        for (const char letter : format_.axes) {
            const std::size_t axis = axis_of(letter);
            const bool within = std::islower(letter) != 0;
            shape.AppendDim(within ? block_of(axis) : divide_up(plain_[axis], block_of(axis)));
            strides.push_back(padded.GetViewStrides()[axis] * (within ? 1 : block_of(axis)));
        }
        padded.SetViewShape(shape);
        padded.SetViewStrides(strides);
        return padded;
    }

    op::Shape storage_shape(const op::Shape& blocks) const {
        op::Shape shape;
        for (std::size_t axis = 0; is_matrix() && axis + 2 < given_.GetDimNum(); ++axis) shape.AppendDim(given_[axis]);
        for (std::size_t axis = is_matrix() ? 1 : 0; axis < blocks.GetDimNum(); ++axis) {
            if (axis > 0 && axis < format_.merged) {
                shape[0] *= blocks[axis];
            } else {
                shape.AppendDim(blocks[axis]);
            }
        }
        return shape;
    }

private:
    bool is_matrix() const { return format_.axes.front() == 'B'; }
    std::size_t axis_of(char letter) const { return letters_.find(static_cast<char>(std::toupper(letter))); }
    std::int64_t block_of(std::size_t axis) const {
        if (format_.axes.find(static_cast<char>(std::tolower(letters_[axis]))) == std::string_view::npos) return 1;
        return letters_[axis] == 'C' ? c0_ : kOtherBlock;
    }

    const BlockedFormat& format_;
    op::Shape given_;
    op::Shape plain_;
    std::string letters_;
    std::int64_t c0_;
};

const aclTensor* change_format(const aclTensor& x, op::Format target, std::int64_t groups, bool wide_blocks,
                               aclOpExecutor* executor) {
    const op::Format source = op::GetPrimaryFormat(x.GetStorageFormat());
    if (source == target) return &x;
    const bool packs = op::IsPrivateFormat(target);
    const auto* const format = std::ranges::find(kBlockedFormats, packs ? target : source, &BlockedFormat::format);
    if (format == kBlockedFormats.end() || (format->merged > 1 && groups > 1)) {
        throw Error(Code::Unsupported,
                    fmt::format("TransData from {} to {}{} is not supported", ge::GetFormatName(source),
                                ge::GetFormatName(target), groups > 1 ? " in groups" : ""));
    }
    const int bits = bits_of(element_type(x.GetDataType()));
    std::int64_t c0 = format->c0 != 0 ? format->c0 : wide_blocks && bits == 32 ? kOtherBlock : kBlockBytes * 8 / bits;
    if (!packs && x.GetStorageShape().GetDimNum() > 0) c0 = x.GetStorageShape()[x.GetStorageShape().GetDimNum() - 1];
    const op::Shape& shape = packs ? x.GetViewShape() : x.GetOriginalShape();
    const BlockedLayout layout(*format, packs ? source : target, shape, c0);

    Executor& listed = executor_of(executor);
    const aclTensor& padded = *executor->AllocTensor(layout.padded(), x.GetDataType());
    const aclTensor values = box_of(padded, op::ShapeVector(layout.plain().GetDimNum(), 0), layout.plain());
    const aclTensor blocks = layout.blocks_in(padded);
    if (!packs) {
        const aclTensor* out = executor->AllocTensor(shape, x.GetDataType(), target);
        listed.add_transfer("TransData", with_shape(x, blocks.GetViewShape()), blocks);
        listed.add_transfer("TransData", values, *out);
        return out;
    }
    const auto marked = static_cast<op::Format>(ge::GetFormatFromSubAndC0(target, static_cast<std::int32_t>(groups),
                                                                          std::bit_width(static_cast<unsigned>(c0))));
    const aclTensor* out = executor->AllocTensor(layout.storage_shape(blocks.GetViewShape()), shape, x.GetDataType(),
                                                 marked, x.GetOriginalFormat());
    aclTensor bytes = with_shape(padded, {op::CalcShapeBytes(padded.Numel(), x.GetDataType())});
    bytes.SetDataType(ge::DT_UINT8);
    add_fill(listed, "TransData", 0, bytes);
    listed.add_transfer("TransData", as_kernel_sees(x), values);
    listed.add_transfer("TransData", blocks, with_shape(*out, blocks.GetViewShape()));
    return out;
}

}  // namespace
}  // namespace ascsim

const aclTensor* l0op::TransData(const aclTensor* x, op::Format dstPrimaryFormat, int64_t groups,
                                 aclOpExecutor* executor) {
    return ascsim::as_helper(__func__, {x}, [&] {
        return ascsim::change_format(*x, op::GetPrimaryFormat(dstPrimaryFormat), groups, false, executor);
    });
}

const aclTensor* l0op::TransDataSpecial(const aclTensor* x, op::Format dstPrimaryFormat, int64_t groups,
                                        aclOpExecutor* executor) {
    return ascsim::as_helper(__func__, {x}, [&] {
        return ascsim::change_format(*x, op::GetPrimaryFormat(dstPrimaryFormat), groups, true, executor);
    });
}
