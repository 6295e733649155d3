// The input is the value of -l.
#include <tuple>

#include "kernels/launch_config.h"
#include "tests/fuzz/fuzz.h"
#include "util/error.h"

namespace ccminer {

void fuzz(std::string_view input) {
    std::vector<LaunchRequest> requests;
    try {
        requests = parse_launch_list(input);
    } catch (const UsageError& error) {
        return require_printable(error.what());
    }
    for (const LaunchRequest& request : requests) {
        require(parse_launch_list(request.text()) == std::vector{request},
                "a request's text reads back as itself");
        try {
            std::ignore = check_launch_request(request, {9, 0}, {HashFunction::scrypt, 1024});
        } catch (const UsageError& error) {
            require_printable(error.what());
        }
    }
}

}  // namespace ccminer
