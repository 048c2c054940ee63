// What the Matmul object needs of the simulator beyond instructions: mail between a cube core and its vector cores,
// room in GM, and a word in the report. A client is a vector core's position in its group.
#pragma once

#include "../abi.h"

namespace ascsim_abi {

/// What the vendor's object spends scalar time on. The chip file has a key for each.
enum class MatmulWork : uint8_t { Connect, Request, Step, Piece };

}  // namespace ascsim_abi

extern "C" {

ASCSIM_EXPORT void ascsim_matmul_work(ascsim_abi::MatmulWork work, bool constant_tiling);

/// Says how many objects this vector core has registered, and with which workspace; zero when it leaves their scope.
ASCSIM_EXPORT void ascsim_mail_register(int32_t objects, const void* workspace);
/// Sends a request to this vector core's cube core. It leaves after the core's earlier copies to GM.
ASCSIM_EXPORT void ascsim_mail_request(const void* request, uint32_t bytes);
/// Waits for a request from a client whose bit is set, and returns that client. Until the next call, this core's
/// instructions belong to the line that sent the request.
ASCSIM_EXPORT int32_t ascsim_mail_receive(uint32_t clients, void* request, uint32_t bytes);
ASCSIM_EXPORT void ascsim_mail_stop_serving();
/// The reply leaves after the earlier work of `pipe`.
ASCSIM_EXPORT void ascsim_mail_reply(int32_t client, int32_t channel, ascsim_abi::Pipe pipe);
ASCSIM_EXPORT void ascsim_mail_await(int32_t channel);

/// At least `bytes` of GM that are this core's own until the launch ends. Each `purpose` has its own.
ASCSIM_EXPORT void* ascsim_staging(int32_t purpose, int64_t bytes);

/// Adds a sentence to the run's report, once.
ASCSIM_EXPORT void ascsim_note(const char* sentence);
}
