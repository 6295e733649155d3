// What the tests on mock nodes have in common.
#pragma once

#include <filesystem>

#include "tests/net/pool_driver.h"
#include "tests/support/mock_node.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {

inline PoolSettings solo_on(const MockNode& node, std::string_view algorithm = "blake") {
    PoolSettings settings = settings_for(node.url(), algorithm);
    if (node.options().speaks_template)
        settings.coinbase_address = "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4";
    settings.scan_time = 20ms;
    return settings;
}

inline NodeOptions getwork_only() {
    NodeOptions options;
    options.speaks_template = false;
    options.speaks_getwork = true;
    return options;
}

/// Returns options for a node that gives this answer to every call of the method.
inline NodeOptions answering(std::string method, NodeAnswer answer, NodeOptions options = {}) {
    options.intercept = [method = std::move(method), answer = std::move(answer)](const NodeCall& call) {
        return call.method == method ? std::optional(answer) : std::nullopt;
    };
    return options;
}

inline std::shared_ptr<const Job> job_at(PoolDriver& driver, std::uint64_t height) {
    return driver.job_where([height](const Job& job) { return job.height == height; });
}

inline std::vector<std::string> files_in(const std::string& directory) {
    std::vector<std::string> paths;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(directory, missing))
        paths.push_back(entry.path());
    return paths;
}

/// Waits until the block directory holds one file whose name has this ending, and returns its path.
inline std::string await_file(const PoolDriver& driver, std::string_view ending) {
    std::vector<std::string> files;
    driver.await([&] {
        files = files_in(driver.block_directory());
        return files.size() == 1 && files[0].ends_with(ending);
    });
    return files.at(0);
}

inline void await_no_files(const PoolDriver& driver) {
    driver.await([&] { return files_in(driver.block_directory()).empty(); });
}

}  // namespace ccminer::test
