// What every run of the rig can be told, whether it mines, measures or searches.
#pragma once

#include <optional>
#include <vector>

#include "util/instant.h"

namespace ccminer {

/// Work pauses above one level and resumes at or below another, which is no higher.
struct PauseLevels {
    double pause_above = 0;
    /// By default 5 degrees lower for a temperature, and the same level otherwise.
    std::optional<double> resume_at;
};

struct ReportSettings {
    bool cudaminer_lines = false;   ///< cudaminer's line shapes in place of ccminer's
    bool quiet = false;             ///< -q: no rate lines and no table
    bool show_difficulty = true;    ///< otherwise (--hide-diff) a share's line has the percentage accepted
    bool bracket_verdicts = false;  ///< --no-color: "(yes!)"
    Seconds rate_interval{10};      ///< --max-log-rate: the least time between a device's rate lines
    Seconds table_interval{60};     ///< 0: no table
    Seconds rate_window{30};        ///< -N: a rate is the mean over this long, and over whole launches
};

struct WatchdogSettings {
    Seconds stall_limit{60};           ///< a scanning device that is silent this long has hung
    Seconds prepare_limit{300};        ///< the same for tuning and allocating
    Seconds task_limit{1800};          ///< and for one that answers but never ends a task
    Seconds restart_pause{2};          ///< after a fault
    unsigned max_restarts = 3;         ///< in a row, without a healthy spell between them
    Seconds healthy_spell{600};        ///< work without a fault that clears the count of restarts
    unsigned max_hardware_errors = 5;  ///< in a row; they disable the device
    bool supervised = false;  ///< something restarts the process, so it ends when that would help a card
};

struct RigSettings {
    ReportSettings report;
    WatchdogSettings watchdog;
    std::optional<PauseLevels> temperature;  ///< --max-temp, --resume-temp; for each device by itself
    /// --tlimit: lower limits for the devices in their order. The last repeats, and 0 leaves `temperature`.
    std::vector<double> device_temperatures;
    Seconds longest_sensor_silence{10};  ///< after that, a device with a temperature limit rests
    Seconds tick{1};                     ///< how often sensors are read and the watchdog looks
};

}  // namespace ccminer
