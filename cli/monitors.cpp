#include "cli/monitors.h"

namespace ccminer {

std::vector<std::unique_ptr<Listener>> start_monitors(const Session& session, std::function<Stats()> stats,
                                                      PoolControl* pools) {
    const Settings& settings = session.settings;
    const Monitored monitored{std::move(stats), pools,
                              [stop = session.stop]() mutable { stop.request_stop(); }};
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
