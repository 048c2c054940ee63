// The layer under the tensor API, which takes pointers. It is undocumented, but production kernels call it, mostly to
// move one type's data as another's. Each call is the documented call on tensors that span all of UB.
#pragma once

#include "ascsim/copy/copy.h"
#include "ascsim/vector.h"

namespace ascsim_api {

template <typename T>
ASCSIM_FN AscendC::LocalTensor<T> local_at(const T* pointer) {
    AscendC::LocalTensor<T> tensor;
    tensor.raw = ub_at_pointer(reinterpret_cast<uint64_t>(pointer));
    return tensor;
}

template <typename T>
ASCSIM_FN AscendC::GlobalTensor<T> global_at(const T* pointer) {
    AscendC::GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(const_cast<T*>(pointer));
    return tensor;
}

}  // namespace ascsim_api

namespace AscendC {

template <typename T>
ASCSIM_FN void DataCopyGM2UBImpl(__ubuf__ T* dst, __gm__ const T* src, const DataCopyParams& params) {
    DataCopy(ascsim_api::local_at(dst), ascsim_api::global_at(src), params);
}

template <typename T>
ASCSIM_FN void DataCopyUB2GMImpl(__gm__ T* dst, __ubuf__ const T* src, const DataCopyParams& params) {
    DataCopy(ascsim_api::global_at(dst), ascsim_api::local_at(src), params);
}

template <typename T>
ASCSIM_FN void DataCopyUB2UBImpl(__ubuf__ T* dst, __ubuf__ const T* src, const DataCopyParams& params) {
    DataCopy(ascsim_api::local_at(dst), ascsim_api::local_at(src), params);
}

template <typename T>
ASCSIM_FN void DataCopyPadGm2UBImpl(__ubuf__ T* dst, __gm__ const T* src, const DataCopyExtParams& params,
                                    const DataCopyPadExtParams<T>& padding) {
    DataCopyPad(ascsim_api::local_at(dst), ascsim_api::global_at(src), params, padding);
}

template <typename T>
ASCSIM_FN void DataCopyPadUB2GMImpl(__gm__ T* dst, __ubuf__ const T* src, const DataCopyExtParams& params) {
    DataCopyPad(ascsim_api::global_at(dst), ascsim_api::local_at(src), params);
}

template <typename T>
ASCSIM_FN void DataCopyPadGm2UBImpl(__ubuf__ T* dst, __gm__ const T* src, const DataCopyParams& params,
                                    const DataCopyPadParams& padding) {
    DataCopyPad(ascsim_api::local_at(dst), ascsim_api::global_at(src), params, padding);
}

template <typename T>
ASCSIM_FN void DataCopyPadUB2GMImpl(__gm__ T* dst, __ubuf__ const T* src, const DataCopyParams& params) {
    DataCopyPad(ascsim_api::global_at(dst), ascsim_api::local_at(src), params);
}

}  // namespace AscendC
