// What every run of the rig can be told, whether it mines, measures or searches.
#pragma once

#include <optional>
#include <vector>

#include "util/instant.h"

namespace ccminer {

/// Work pauses above one level and resumes at or below another, which is no higher.
struct PauseLevels {
    double pause_above = 0;
    /// If this is not set, a temperature resumes 5 degrees lower, and any other figure at `pause_above`.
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
    /// A scanning device that is silent for this long has hung.
    Seconds stall_limit{60};
    /// A device that tunes or allocates for this long has hung.
    Seconds prepare_limit{300};
    /// So has a device that answers, but finishes no task for this long.
    Seconds task_limit{1800};
    /// The wait between a fault and the restart.
    Seconds restart_pause{2};
    /// A device is disabled after so many restarts without a healthy spell between them.
    unsigned max_restarts = 3;
    /// To work this long without a fault clears the count of restarts.
    Seconds healthy_spell{600};
    /// So many wrong hits in a row disable the device.
    unsigned max_hardware_errors = 5;
    /// Whether a supervisor restarts the process. The program then exits when only a new process would help a
    /// card.
    bool supervised = false;
};

struct RigSettings {
    ReportSettings report;
    WatchdogSettings watchdog;
    std::optional<PauseLevels> temperature;  ///< --max-temp, --resume-temp; for each device by itself
    /// --tlimit: lower limits for the devices in their order. The last repeats, and 0 leaves `temperature`.
    std::vector<double> device_temperatures;
    /// A device with a temperature limit rests once its sensor has been silent for this long.
    Seconds longest_sensor_silence{10};
    Seconds tick{1};  ///< how often sensors are read and the watchdog looks
};

}  // namespace ccminer
