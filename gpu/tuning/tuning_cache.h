// Autotune's results on disk. docs/kernels.md gives the format. This file needs no CUDA.
#pragma once

#include <string>

#include "gpu/gpu.h"

namespace ccminer {

/// Everything that a result depends on.
struct TuningKey {
    std::string card;
    std::string driver;
    std::string kernel_build;
    std::string algorithm;
    std::uint32_t n = 0;
    std::string constraints;
};

/// Its methods never throw. A file that is damaged, newer or unwritable gets a warning and is left as it is.
class TuningCache {
public:
    /// Returns $XDG_CACHE_HOME/ccminer, or else ~/.cache/ccminer. Without either variable it returns an empty
    /// string, and a cache with that directory stores nothing.
    [[nodiscard]] static std::string default_directory();

    explicit TuningCache(std::string directory) : directory_(std::move(directory)) {}

    [[nodiscard]] std::optional<LaunchConfig> find(const TuningKey& key) const;
    /// Replaces the file in one step, under a lock, so that miners running side by side lose nothing.
    void store(const TuningKey& key, const TuningTrial& winner) const;

private:
    std::string directory_;
};

}  // namespace ccminer
