// The input is the result of getblocktemplate or of getwork.
#include "net/fields.h"
#include "net/node/block_template.h"
#include "net/node/getwork.h"
#include "tests/fuzz/fuzz.h"
#include "util/error.h"

namespace ccminer {

void fuzz(std::string_view input) {
    PoolSettings pool;
    pool.algorithm = Algorithm::parse(input.size() % 2 == 0 ? "blakecoin" : "scrypt-jane");
    pool.coinbase_signature = "fuzz";
    try {
        const json::Value result = read_json(input);
        const Bytes payout(input.size() % 3, 0x51);
        const auto job = result.contains("data") ? read_getwork(result, pool.algorithm, "Y")
                                                 : read_template(result, pool, payout);
        job->counter = ExtranonceCounters().counter_for(job->first_header);
        const Work first = job->claim_work().value();
        const auto second = job->claim_work();
        require(first.header == job->first_header, "the first work is the first header");
        require(!second || second->header != first.header, "work never repeats");
        const std::string hex = job->submission(first).hex;
        require(!job->is_template || hex.starts_with(to_hex(first.header.bytes())),
                "a block starts with its header");
        const std::string proposal = job->proposal();
        require(proposal.empty() || proposal.starts_with(to_hex(first.header.bytes())), "so does a proposal");
    } catch (const PoolError& error) {
        require_printable(error.what());
    } catch (const UsageError& error) {
        require(std::string_view(error.what()).find("--coinbase-addr") != std::string_view::npos,
                "only the address can be the user's fault");
    }
}

}  // namespace ccminer
