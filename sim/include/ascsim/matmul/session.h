// REGIST_MATMUL_OBJ. In a mixed kernel the cube core goes no further: it serves its vector cores until they have all
// left the scope in which they registered.
#pragma once

#include "ascsim/matmul/dispatcher.h"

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
        for (int32_t each = 0; each < least(count_, kMostObjects); ++each)
            members_[each].dispatcher->await_all_deferred();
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
                execute(request, clients);
            }
        }
        ascsim_mail_stop_serving();
        cube_state.settle();
        return true;
    }

private:
    static constexpr int32_t kMostObjects = 4;

    struct Member {
        void* object = nullptr;
        Dispatcher* dispatcher = nullptr;
        Executor executor = nullptr;
    };

    /// What all the objects must have in common.
    struct Agreed {
        bool shares_l0 = false;
        bool joint = false;
        bool dual = false;
    };

    /// An object may be followed by its tiling, or by a null pointer of any type.
    ASCSIM_FN void enrol() {}
    template <typename Object>
    ASCSIM_FN void enrol(Object& object) {
        add(object, nullptr);
    }
    template <typename Object, typename Next, typename... Others>
    ASCSIM_FN void enrol(Object& object, Next& next, Others&... others) {
        if constexpr (std::is_class_v<Next>) {
            add(object, nullptr);
            enrol(next, others...);
        } else if constexpr (std::is_integral_v<Next>) {
            add(object, nullptr);
            enrol(others...);
        } else {
            add(object, static_cast<const TCubeTiling*>(static_cast<const void*>(next)));
            enrol(others...);
        }
    }

    template <typename Object>
    ASCSIM_FN void add(Object& object, const TCubeTiling* tiling) {
        constexpr bool kDual = Object::kConfig.enableMixDualMaster;
        object.Init(tiling);
        hold_agreement({Object::kConfig.isA2B2Shared, Object::kServed && Object::kJoint, Object::kServed && kDual});
        // With no vector cores to call it, the cube core runs the kernel itself.
        if (Object::kServed && ascsim_api::constant(ascsim_abi::Register::VectorCoresPerBlock) != 0) {
            if (count_ >= kMostObjects) unsupported("a fifth Matmul object that vector cores call");
            served_ = served_ || !kDual;
            object.dispatcher().connect(count_, kDual);
            object.SetSubBlockIdx(static_cast<uint8_t>(get_subblockid()));
        }
        if (count_ < kMostObjects) members_[count_] = {object.handle(), &object.dispatcher(), &Object::execute};
        ++count_;
    }

    ASCSIM_FN void hold_agreement(const Agreed& next) {
        hold(rules::kMatmulObjectsAgree, "REGIST_MATMUL_OBJ",
             count_ == 0 ||
                 (next.shares_l0 == agreed_.shares_l0 && next.joint == agreed_.joint && next.dual == agreed_.dual));
        agreed_ = next;
    }

    ASCSIM_FN void execute(const Request& request, uint32_t clients) const {
        const Member& member = members_[request.object];
        member.executor(member.object, request, clients);
    }

    /// Waits for the other vector core's half of a joint request. The first core's describes the product.
    ASCSIM_FN uint32_t join(Request& request, uint32_t client, uint32_t& present) const {
        Request other;
        do {
            ascsim_mail_receive(present & ~client, &other, sizeof(other));
            if (other.task == Task::SendTiling) execute(other, present & ~client);
        } while (other.task == Task::SendTiling);
        if (other.task == Task::Quit) return present = client;
        other.job.owner = request.job.owner;
        if (request.task == Task::Nothing || (client != 1 && other.task != Task::Nothing)) request = other;
        return present;
    }

    int32_t count_ = 0;
    bool served_ = false;
    Agreed agreed_;
    Member members_[kMostObjects];
};

}  // namespace ascsim_matmul

#ifdef ASCENDC_CUBE_ONLY
#define ASCSIM_VECTOR_CORES_LEAVE (g_coreType == AscendC::AIV)
#else
#define ASCSIM_VECTOR_CORES_LEAVE false
#endif
#define ASCSIM_REGISTER_MATMUL(session, ...)     \
    ascsim_matmul::Session session(__VA_ARGS__); \
    if (session.serve() || ASCSIM_VECTOR_CORES_LEAVE) return;
#define ASCSIM_SESSION_NAMED(number) ascsim_matmul_session_##number
#define ASCSIM_SESSION(number) ASCSIM_SESSION_NAMED(number)

#define REGIST_MATMUL_OBJ(...) ASCSIM_REGISTER_MATMUL(ASCSIM_SESSION(__LINE__), __VA_ARGS__)
#define REGIST_MATMUL_OBJ_STATIC REGIST_MATMUL_OBJ
#define REGIST_CUBE_OBJ REGIST_MATMUL_OBJ
