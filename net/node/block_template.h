// Makes jobs of the answers to getblocktemplate (BIP 22, 23 and 145, and Litecoin's MWEB). Such a job builds
// its own coinbase, headers and whole blocks.
#pragma once

#include "net/node/job.h"
#include "util/json.h"

namespace ccminer {

/// The longest --coinbase-sig: what is left of the coinbase script's 100 bytes after the height, the
/// extranonce and the push opcodes.
constexpr std::size_t kMaxSignatureBytes = 80;

/// Returns the parameters of getblocktemplate. With an id, they make the call a long poll.
[[nodiscard]] json::Value template_request(const json::Value& long_poll_id = {});
/// Returns the parameters of getblocktemplate that ask the node to judge a block without its proof of work.
[[nodiscard]] json::Value proposal_request(const std::string& block_hex);

/// Returns the job for a template, in time linear in its size. `payout_script` is empty if no address was
/// given. Throws PoolError if the template is malformed or demands something that the miner cannot do. Throws
/// UsageError if it needs an address and there is none, or if it cannot pay the address.
[[nodiscard]] std::shared_ptr<NodeJob> read_template(const json::Value& result, const PoolSettings& pool,
                                                     ByteView payout_script);

}  // namespace ccminer
