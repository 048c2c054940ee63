// REGIST_MATMUL_OBJ. In a mixed kernel the cube core goes no further: it serves its vector cores until they have all
// left the scope in which they registered.
#pragma once

#include "ascsim/matmul/courier.h"

namespace ascsim_matmul {

class Session {
public:
    template <typename... Arguments>
    ASCSIM_FN Session(const AscendC::TPipe* /*pipe*/, const void* workspace, Arguments&&... arguments) {
        enrol(arguments...);
        hold_value(rules::kMatmulObjects, "REGIST_MATMUL_OBJ", count_);
        if (g_coreType == AscendC::AIV && served_) ascsim_mail_register(count_, workspace);
        if (served_) ascsim_matmul_work(ascsim_abi::MatmulWork::Connect, false);
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    ASCSIM_FN ~Session() {
        if (g_coreType != AscendC::AIV || !served_) return;
        for (int32_t each = 0; each < least(count_, kMostObjects); ++each) couriers_[each]->await_all_deferred();
        const Request quit{.task = Task::Quit};
        ascsim_mail_request(&quit, sizeof(quit));
        ascsim_mail_register(0, nullptr);
    }

    /// Says whether this core was the server, and so has nothing more to do.
    ASCSIM_FN bool serve() const {
        if (g_coreType != AscendC::AIC || !served_) return false;
        uint32_t present = (1U << ascsim_api::constant(ascsim_abi::Register::VectorCoresPerBlock)) - 1;
        // L0C cannot be taken from a client between its Iterate and its GetTensorC.
        uint32_t holder = 0;
        while (present != 0) {
            Request request;
            uint32_t clients = 1U << ascsim_mail_receive(holder != 0 ? holder : present, &request, sizeof(request));
            request.job.owner = clients * kMostObjects + request.object;
            holder = holds_cube(request) ? clients : 0;
            if (request.joint && clients != present) clients = join(request, clients, present);
            if (request.task == Task::Quit) {
                present &= ~clients;
            } else if (request.task == Task::SetHf32) {
                set_hf32(request);
            } else {
                executors_[request.object](request, clients);
            }
        }
        ascsim_mail_stop_serving();
        cube_state.settle();
        return true;
    }

private:
    static constexpr int32_t kMostObjects = 4;

    ASCSIM_FN void enrol() {}
    template <typename Object>
    ASCSIM_FN void enrol(Object& object) {
        enrol(object, nullptr);
    }
    template <typename Object, typename Void, typename... Others>
    ASCSIM_FN std::enable_if_t<std::is_void_v<Void>> enrol(Object& object, Void* tiling, Others&... others) {
        enrol(object, static_cast<const TCubeTiling*>(tiling), others...);
    }
    template <typename Object, typename... Others>
    ASCSIM_FN void enrol(Object& object, const TCubeTiling* tiling, Others&... others) {
        object.Init(tiling);
        hold_agreement(Object::kConfig.isA2B2Shared, Object::kServed && Object::kJoint);
        // With no vector cores to call it, the cube core runs the kernel itself.
        if (Object::kServed && ascsim_api::constant(ascsim_abi::Register::VectorCoresPerBlock) != 0) {
            if (Object::kConfig.enableMixDualMaster)
                unsupported("MatmulConfig's enableMixDualMaster in a mixed kernel");
            if (count_ >= kMostObjects) unsupported("a fifth Matmul object that vector cores call");
            served_ = true;
            object.courier().connect(count_);
            object.SetSubBlockIdx(static_cast<uint8_t>(get_subblockid()));
        }
        if (count_ < kMostObjects) {
            couriers_[count_] = &object.courier();
            executors_[count_] = &Object::execute;
        }
        ++count_;
        enrol(others...);
    }

    ASCSIM_FN void hold_agreement(bool shares_l0, bool joint) {
        hold(rules::kMatmulObjectsAgree, "REGIST_MATMUL_OBJ",
             count_ == 0 || (shares_l0 == shares_l0_ && joint == joint_));
        shares_l0_ = shares_l0;
        joint_ = joint;
    }

    /// Waits for the other vector core's half of a joint request. The first core's describes the product.
    static ASCSIM_FN uint32_t join(Request& request, uint32_t client, uint32_t& present) {
        Request other;
        ascsim_mail_receive(present & ~client, &other, sizeof(other));
        if (other.task == Task::Quit) return present = client;
        other.job.owner = request.job.owner;
        if (request.task == Task::Nothing || (client != 1 && other.task != Task::Nothing)) request = other;
        return present;
    }

    int32_t count_ = 0;
    bool served_ = false;
    /// Of the latest object.
    bool shares_l0_ = false;
    bool joint_ = false;
    Courier* couriers_[kMostObjects] = {};
    Executor executors_[kMostObjects] = {};
};

}  // namespace ascsim_matmul

#define ASCSIM_REGISTER_MATMUL(session, ...)     \
    ascsim_matmul::Session session(__VA_ARGS__); \
    if (session.serve()) return;
#define ASCSIM_SESSION_NAMED(number) ascsim_matmul_session_##number
#define ASCSIM_SESSION(number) ASCSIM_SESSION_NAMED(number)

#define REGIST_MATMUL_OBJ(...) ASCSIM_REGISTER_MATMUL(ASCSIM_SESSION(__LINE__), __VA_ARGS__)
#define REGIST_MATMUL_OBJ_STATIC REGIST_MATMUL_OBJ
