// The modules that a kernel's own policy names, and the calls that the schedule makes to them.
#pragma once

#include "ascsim/matmul/module_views.h"

namespace ascsim_matmul {

template <class Module>
constexpr bool kIsOwn = !std::is_same_v<Module, BuiltIn>;

/// It is the IMPL of the policy and of its modules. A cube core has one for each object and each core that calls it.
template <const auto& MM_CFG, class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE, class MM_CB,
          MATMUL_POLICY_TEMPLATE_OF(MATMUL_POLICY)>
class Modules {
    using Tag = AscendC::InputTypeTag;

public:
    using Policy = MATMUL_POLICY<MM_CFG, Modules, A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE>;
    using AType = A_TYPE;
    using BType = B_TYPE;
    using CType = C_TYPE;
    using BiasType = BIAS_TYPE;
    using CallBack = MM_CB;

    /// The one whose request is being carried out.
    static inline Modules* active = nullptr;

    Modules() = default;
    Modules(const Modules&) = delete;
    Modules& operator=(const Modules&) = delete;

    // For MATMUL_USE_MODULE.
    ASCSIM_FN auto* Context() { return &context_; }
    ASCSIM_FN auto* CopyCubeInA() { return &copy_a_; }
    ASCSIM_FN auto* CopyCubeInB() { return &copy_b_; }
    ASCSIM_FN auto* CubeInBufferA() { return &buffer_a_; }
    ASCSIM_FN auto* CubeInBufferB() { return &buffer_b_; }
    ASCSIM_FN auto* MatmulShapeInfo() { return &shape_; }
    ASCSIM_FN auto* MatmulShapeTiling() { return &tiling_; }
    ASCSIM_FN auto* MatmulSubBlockInfo() { return &sub_block_; }
    ASCSIM_FN auto* MatmulUserDefineInfo() { return &user_; }
#define ASCSIM_MODULE_ON(Name, of_a, of_b) \
    template <Tag tag>                     \
    ASCSIM_FN auto* Name() {               \
        if constexpr (tag == Tag::A) {     \
            return &of_a;                  \
        } else {                           \
            return &of_b;                  \
        }                                  \
    }
    ASCSIM_MODULE_ON(CopyCubeIn, copy_a_, copy_b_)
    ASCSIM_MODULE_ON(CubeInBuffer, buffer_a_, buffer_b_)
    ASCSIM_MODULE_ON(MatmulTensorInfo, view_a_, view_b_)
    ASCSIM_MODULE_ON(CopyCubeInParams, view_a_, view_b_)
    ASCSIM_MODULE_ON(DataCopyUtils, view_a_, view_b_)
#undef ASCSIM_MODULE_ON

    /// Makes the modules ready for a request, and has `options` call them.
    ASCSIM_FN void begin(const Request& request, uint8_t sub_block, Options& options) {
        active = this;
        const bool new_product = !in_use_ || request.job.serial != state_.job.serial;
        state_.job = request.job;
        state_.c_columns = request.target.columns;
        state_.sub_block = sub_block;
        if constexpr (kIsOwn<typename Policy::Context>) {
            if (!initialised_) context_.Init();
        }
        begin_input<Tag::A>(request.job.a, new_product, options.a);
        begin_input<Tag::B>(request.job.b, new_product, options.b);
        if constexpr (kIsOwn<typename Policy::CopyCubeOut>) options.store = &store;
        initialised_ = in_use_ = true;
    }

    /// For End, and after a vector core's IterateAll.
    ASCSIM_FN void end() {
        if (!in_use_) return;
        active = this;
        if constexpr (kIsOwn<typename Policy::CopyCubeInA>) copy_a_.Destroy();
        if constexpr (kIsOwn<typename Policy::CopyCubeInB>) copy_b_.Destroy();
        in_use_ = false;
    }

private:
    template <Tag tag>
    using Element = typename std::conditional_t<tag == Tag::A, A_TYPE, B_TYPE>::T;

    template <Tag tag>
    ASCSIM_FN void begin_input(const Factor& factor, bool new_product, Loader& loader) {
        auto* const module = CopyCubeIn<tag>();
        if constexpr (kIsOwn<std::remove_pointer_t<std::remove_const_t<decltype(module)>>>) {
            if (new_product) state_.given[tag == Tag::A ? 0 : 1] = factor;
            if (!initialised_) module->Init();
            if (new_product && factor.tensor.space != Space::None) {
                const bool transposed = (tag == Tag::A) != factor.k_in_rows;
                if (factor.tensor.space == Space::Gm) {
                    module->SetInput(typed<GlobalTensor<Element<tag>>>(factor.tensor), transposed);
                } else {
                    module->SetInput(typed<LocalTensor<Element<tag>>>(factor.tensor), transposed);
                }
            }
            loader.load = &load<tag>;
            loader.release = &release<tag>;
            loader.reset = &reset<tag>;
        }
    }

    template <Tag tag>
    static ASCSIM_FN Tensor load(int row, int column, int rows, int columns) {
        return active->template CopyCubeIn<tag>()->LoadData(row, column, rows, columns).raw;
    }
    template <Tag tag>
    static ASCSIM_FN void release(const Tensor& block, int row, int column) {
        active->template CopyCubeIn<tag>()->ClearLoadData(typed<LocalTensor<Element<tag>>>(block), row, column);
    }
    template <Tag tag>
    static ASCSIM_FN void reset() {
        active->template CopyCubeIn<tag>()->Reset();
    }

    static ASCSIM_FN void store(const Target& target, const Tensor& block, const Tile& tile) {
        const Sizes& base = active->state_.job.base;
        const auto c = typed<GlobalTensor<typename C_TYPE::T>>(target.tensor);
        const auto sums = typed<LocalTensor<typename AscendC::GetMmDstType<typename A_TYPE::T>::Type>>(block);
        const auto copy = [&](auto sequential) {
            active->copy_out_.template Copy<decltype(sequential)::value>(
                c, sums, tile.m / base.m, tile.n / base.n, tile.rows, tile.columns, pieces(tile.rows, kSide),
                pieces(tile.columns, kSide));
        };
        if (target.sequential) return copy(std::true_type{});
        copy(std::false_type{});
    }

    ModuleState state_;
    ShapeInfo shape_{state_};
    ShapeTiling tiling_{state_};
    SubBlockInfo sub_block_{state_};
    UserDefineInfo<typename Policy::UserDefDataType> user_{state_};
    InputView<typename A_TYPE::T, true> view_a_{state_};
    InputView<typename B_TYPE::T, false> view_b_{state_};
    typename Policy::Context context_;
    typename Policy::CopyCubeInA copy_a_;
    typename Policy::CopyCubeInB copy_b_;
    typename Policy::CubeInBufferA buffer_a_;
    typename Policy::CubeInBufferB buffer_b_;
    typename Policy::CopyCubeOut copy_out_;
    bool initialised_ = false;
    /// Whether there has been a product since the last end.
    bool in_use_ = false;
};

}  // namespace ascsim_matmul
