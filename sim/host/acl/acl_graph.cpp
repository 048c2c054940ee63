// ACL's calls that capture the work of streams as a graph, and replay it.
#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "sim/host/acl/answers.h"

namespace ascsim {
namespace {

/// The graph that is capturing this stream or event, or null.
Graph* capturing_graph(AclState& acl, const void* handle) {
    for (auto& [name, graph] : acl.graphs) {
        if (graph.capturing && (graph.streams.contains(handle) || graph.events.contains(handle))) return &graph;
    }
    return nullptr;
}

void join_graph(AclState& acl, Graph& graph, const void* stream) {
    if (graph.streams.contains(stream)) return;
    graph.streams[stream] = acl.new_handle();
    acl.streams.insert(graph.streams[stream]);
}

/// Null, after a refusal, unless the handle is that of a finished capture.
Graph* finished_graph(ProgramHost& host, std::string_view call, const void* handle) {
    const auto found = host.acl().graphs.find(handle);
    if (found != host.acl().graphs.end() && !found->second.capturing) return &found->second;
    host.refuse(ACL_ERROR_RT_PARAM_INVALID,
                fmt::format("{} is given a graph that was destroyed or never captured", call));
    return nullptr;
}

}  // namespace

bool capture(ProgramHost& host, const void* stream, std::string call, std::function<int(void* stream)> replay) {
    Graph* graph = capturing_graph(host.acl(), stream);
    if (graph == nullptr) return false;
    graph->tasks.push_back(
        {std::move(call), [own = graph->streams.at(stream), replay = std::move(replay)] { return replay(own); }});
    return true;
}

bool capture_event(ProgramHost& host, const void* stream, const void* event, std::string call,
                   std::function<int(void* stream, void* event)> replay) {
    AclState& acl = host.acl();
    const bool waits = call == "aclrtStreamWaitEvent";
    Graph* graph = capturing_graph(acl, waits ? event : stream);
    if (graph == nullptr) {
        if (capturing_graph(acl, stream) == nullptr) return false;
        host.stop(
            {Code::Unsupported, "a captured stream that waits for an event from outside its graph is not supported"});
    }
    join_graph(acl, *graph, stream);
    void*& own = graph->events[event];
    if (own == nullptr) own = acl.new_handle();
    acl.events.emplace(own, std::nullopt);
    return capture(host, stream, std::move(call),
                   [own, replay = std::move(replay)](void* on) { return replay(on, own); });
}

int check_not_captured(ProgramHost& host, const std::string& call, const void* stream) {
    if (capturing_graph(host.acl(), stream) == nullptr) return ACL_SUCCESS;
    return host.fail(ACL_ERROR_RT_PARAM_INVALID,
                     {.code = Code::BadParameter,
                      .message = fmt::format("{} is given a stream that is being captured", call),
                      .hint = "call aclmdlRICaptureEnd first"});
}

}  // namespace ascsim

using namespace ascsim;

aclError aclmdlRICaptureBegin(aclrtStream stream, aclmdlRICaptureMode /*mode*/) {
    const ProgramHost::Access host;
    if (stream == nullptr) return host->refuse(ACL_ERROR_RT_PARAM_INVALID, "the default stream cannot be captured");
    if (const aclError error = host->check_stream(__func__, stream)) return error;
    if (const aclError error = check_not_captured(*host, __func__, stream)) return error;
    Graph& graph = host->acl().graphs[host->acl().new_handle()];
    graph.origin = stream;
    join_graph(host->acl(), graph, stream);
    return ACL_SUCCESS;
}

aclError aclmdlRICaptureEnd(aclrtStream stream, aclmdlRI* modelRI) {
    const ProgramHost::Access host;
    for (auto& [handle, graph] : host->acl().graphs) {
        if (!graph.capturing || graph.origin != stream) continue;
        graph.capturing = false;
        return answer(__func__, modelRI, const_cast<void*>(handle));
    }
    return host->refuse(ACL_ERROR_RT_PARAM_INVALID, "aclmdlRICaptureEnd is given a stream on which no capture began");
}

aclError aclmdlRIExecuteAsync(aclmdlRI modelRI, aclrtStream stream) {
    const ProgramHost::Access host;
    const Graph* graph = finished_graph(*host, __func__, modelRI);
    if (graph == nullptr) return ACL_ERROR_RT_PARAM_INVALID;
    if (const aclError error = host->check_stream(__func__, stream)) return error;
    if (const aclError error = check_not_captured(*host, __func__, stream)) return error;
    Streams& streams = host->streams();
    const void* first = graph->streams.at(graph->origin);
    streams.stream_waits(first, streams.progress_of(stream));
    for (const Graph::Task& task : graph->tasks) {
        if (const aclError error = task.replay()) return error;
    }
    streams.stream_waits(stream, streams.progress_of(first));
    return ACL_SUCCESS;
}

aclError aclmdlRIDebugJsonPrint(aclmdlRI modelRI, const char* path, uint32_t /*flags*/) {
    const ProgramHost::Access host;
    const Graph* graph = finished_graph(*host, __func__, modelRI);
    if (graph == nullptr) return ACL_ERROR_RT_PARAM_INVALID;
    nlohmann::json tasks = nlohmann::json::array();
    for (const Graph::Task& task : graph->tasks) tasks.push_back({{"name", task.call}});
    if (path != nullptr && std::ofstream(path) << tasks.dump(1) << std::endl) return ACL_SUCCESS;
    return host->refuse(ACL_ERROR_INVALID_PARAM, "aclmdlRIDebugJsonPrint cannot write its file");
}

aclError aclmdlRIDestroy(aclmdlRI modelRI) {
    const ProgramHost::Access host;
    const Graph* graph = finished_graph(*host, __func__, modelRI);
    if (graph == nullptr) return ACL_ERROR_RT_PARAM_INVALID;
    for (const auto& [given, own] : graph->streams) host->acl().streams.erase(own);
    for (const auto& [given, own] : graph->events) host->acl().events.erase(own);
    host->acl().graphs.erase(modelRI);
    return ACL_SUCCESS;
}
