// getblocktemplate (BIP 22, 23 and 145, and Litecoin's MWEB): from a template to headers and whole blocks.
#pragma once

#include "net/node/job.h"
#include "util/json.h"

namespace ccminer {

/// What is left of the script's 100 bytes after the height, the extranonce and the push opcodes.
constexpr std::size_t kMaxSignatureBytes = 80;

/// The parameters of getblocktemplate; with an id, those of a long poll.
[[nodiscard]] json::Value template_request(const json::Value& long_poll_id = {});
/// Returns the parameters of getblocktemplate that ask the node to judge a block without its proof of work.
[[nodiscard]] json::Value proposal_request(const std::string& block_hex);

/// Builds the coinbase and the merkle path in linear time. Throws PoolError for a template that is
/// malformed or demands what the miner cannot do, and UsageError if it needs a payout script and that is
/// empty, or cannot pay the one that is given.
[[nodiscard]] std::shared_ptr<NodeJob> read_template(const json::Value& result, const PoolSettings& pool,
                                                     ByteView payout_script);

}  // namespace ccminer
