#include "cli/monitors.h"

#include <sys/utsname.h>

#include "util/text.h"

namespace ccminer {
namespace {

std::string rig_name_of(const Settings& settings) {
    utsname system{};
    return settings.rig_name.empty() && uname(&system) == 0 ? printable(system.nodename) : settings.rig_name;
}

}  // namespace

std::vector<std::unique_ptr<Listener>> start_monitors(const Session& session, std::function<Stats()> stats,
                                                      PoolControl* pools) {
    const Settings& settings = session.settings;
    const auto named_stats = [unnamed = std::move(stats), name = rig_name_of(settings)] {
        Stats named = unnamed();
        named.rig_name = name;
        return named;
    };
    const Monitored monitored{named_stats, pools, [stop = session.stop]() mutable { stop.request_stop(); },
                              session.stop.get_token()};
    std::vector<std::unique_ptr<Listener>> listeners;
    if (settings.http) listeners.push_back(start_http(*settings.http, monitored));
    try {
        if (settings.api_enabled) listeners.push_back(start_rig_api(settings.api, monitored));
    } catch (const Error& error) {
        if (settings.api.address_given) throw;
        log::warning("Going on without the API: {}", error.what());
    }
    return listeners;
}

}  // namespace ccminer
