// What a library's caller can ask beyond the ACL calls. The session finds these by their names.
#include <cstring>

#include "sim/driver/library/session.h"
#include "sim/include/ascsim/host/aclnn_call.h"
#include "sim/include/ascsim/host/cpu_twin.h"

using ascsim::ParameterForm;
using ascsim::running_session;

extern "C" {

ASCSIM_EXPORT int ascsim_device_load(uint64_t number, const char* contents, size_t size) {
    running_session().load(number, {contents, size});
    return ACL_SUCCESS;
}

ASCSIM_EXPORT void* ascsim_device_place(const char* name, size_t size, const void* at) {
    // Whoever has device memory has a context, as with a tensor of torch_npu.
    ascsim::ProgramHost::Access()->acl().has_device = true;
    return running_session().placed().place(name, ascsim::Bytes(size), at);
}

ASCSIM_EXPORT int ascsim_device_release(void* pointer) {
    running_session().placed().release(pointer);
    // A framework frees a tensor only once the launches that use it are complete.
    ascsim::ProgramHost::Access()->streams().host_waits_for_all();
    ascsim_shared_free(pointer);
    return ACL_SUCCESS;
}

ASCSIM_EXPORT int ascsim_device_choose_kernel(ParameterForm* forms, size_t count, uint64_t library, uint64_t entry,
                                              uint64_t invoker) {
    running_session().choose_kernel({forms, count}, library, entry, invoker);
    return ACL_SUCCESS;
}

ASCSIM_EXPORT int ascsim_device_launch(const char* values, size_t size, uint64_t tiling_key) {
    ascsim_tiling_key = tiling_key;
    running_session().launch({values, size});
    return ACL_SUCCESS;
}

ASCSIM_EXPORT int ascsim_device_choose_operator(ParameterForm* forms, size_t count, uint64_t library,
                                                size_t interface) {
    running_session().choose_operator({forms, count}, library, interface);
    return ACL_SUCCESS;
}

/// `forms` is what ascsim_device_choose_operator gave.
ASCSIM_EXPORT int ascsim_device_prepare(size_t interface, const ParameterForm* forms, const char* values, size_t size,
                                        uint64_t* workspace, aclOpExecutor** executor) {
    ascsim::UnpackedValues arguments({values, size}, nullptr);
    std::vector<const void*> addresses = arguments.addresses();
    for (std::size_t i = 0; addresses[i] != nullptr; ++i) {
        // The parameter is the address of the text.
        if (forms[i].kind == ParameterForm::Kind::Text && !arguments.is_absent(i))
            addresses[i] = &arguments.addresses()[i];
    }
    return ascsim_aclnn_prepare(interface, addresses.data(), workspace, executor);
}

/// Moves the array that aclGetViewShape or one of its like has made.
ASCSIM_EXPORT int ascsim_device_take_extents(const int64_t* made, int64_t* callers, size_t count) {
    std::copy_n(made, count, callers);
    delete[] made;
    return ACL_SUCCESS;
}

ASCSIM_EXPORT int ascsim_device_print(const char* format, const char* printables, size_t count, const char* texts,
                                      size_t size) {
    std::vector<ascsim_abi::Printable> arguments(count);
    std::vector<std::string> own;
    ascsim::Archive{{texts, size}}(own);
    for (std::size_t i = 0; i < count; ++i) {
        std::memcpy(&arguments[i], printables + i * sizeof(ascsim_abi::Printable), sizeof(ascsim_abi::Printable));
        if (arguments[i].kind == ascsim_abi::Printable::Text && arguments[i].bits != 0)
            arguments[i].bits = reinterpret_cast<std::uintptr_t>(own[i].c_str());
    }
    ascsim_print(format, arguments.data(), count);
    return ACL_SUCCESS;
}
}
