// getwork, which the older chains and Yacoin speak: the server makes each header.
#pragma once

#include "net/node/job.h"
#include "util/json.h"

namespace ccminer {

/// `roll_time` is the X-Roll-NTime header, or empty. Throws PoolError.
[[nodiscard]] std::shared_ptr<NodeJob> read_getwork(const json::Value& result, const Algorithm& algorithm,
                                                    std::string_view roll_time);

}  // namespace ccminer
