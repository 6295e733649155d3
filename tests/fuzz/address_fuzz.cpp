// The input is a --coinbase-addr.
#include "net/node/address.h"
#include "tests/fuzz/fuzz.h"
#include "util/error.h"

namespace ccminer {

void fuzz(std::string_view input) {
    try {
        const std::size_t size = payout_script(input, Algorithm(), nullptr).size();
        require(size == 22 || size == 23 || size == 25 || size == 34, "the script is of a standard kind");
    } catch (const UsageError& error) {
        require_printable(error.what());
    }
}

}  // namespace ccminer
