#include "sim/report/compare/profile_json.h"

#include "sim/report/json.h"

namespace ascsim {
namespace {

Json number_or_null(std::optional<double> value) { return value ? Json(json_number(*value)) : Json(); }

Json kind_json(const KindProfile& kind) {
    if (!kind.core_time) return {};
    Json json{{"core_time_us", json_number(*kind.core_time)}, {"busy_us", Json::object()}};
    for (const Pipe pipe : kPipes) {
        if (const auto busy = kind.busy[index_of(pipe)])
            json["busy_us"][std::string(name_of(pipe))] = json_number(*busy);
    }
    return json;
}

Json launches_json(const Profile& profile) {
    Json launches = Json::array();
    for (const LaunchProfile& launch : profile.launches) {
        launches.push_back({{"kernel", launch.kernel},
                            {"duration_us", number_or_null(launch.duration)},
                            {"block_dim", number_or_null(launch.block_dim)},
                            {"clock_mhz", number_or_null(launch.clock_mhz)},
                            {"aic", kind_json(launch.kinds[index_of(CoreKind::Cube)])},
                            {"aiv", kind_json(launch.kinds[index_of(CoreKind::Vector)])}});
    }
    return launches;
}

}  // namespace

std::string profiles_json(const Profile& a, const Profile& b) {
    return json_text({{"a", launches_json(a)}, {"b", launches_json(b)}}, 2) + "\n";
}

}  // namespace ascsim
