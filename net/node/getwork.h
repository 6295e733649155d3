// Makes jobs of the answers to getwork, which Yacoin and the older chains use. The server makes each header.
#pragma once

#include "net/node/job.h"
#include "util/json.h"

namespace ccminer {

/// Returns the job for an answer. `roll_time` is its X-Roll-NTime header, or empty. Throws PoolError.
[[nodiscard]] std::shared_ptr<NodeJob> read_getwork(const json::Value& result, const Algorithm& algorithm,
                                                    std::string_view roll_time);

}  // namespace ccminer
