#include "cli/search/results.h"

#include "cli/search/progress.h"
#include "search/factories.h"
#include "search/safe.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

std::string prefixed_hex(ByteView bytes) {
    return "0x" + to_hex(bytes);
}

std::string pairs_text(const json::Value& object, std::string_view left_out) {
    std::vector<std::string> pairs;
    for (const auto& [key, value] : object.members()) {
        if (key == left_out) continue;
        pairs.push_back(
            formatted("{} {}", key, value.as_string() ? std::string(*value.as_string()) : value.dump()));
    }
    return join(pairs, "  ");
}

}  // namespace

json::Value finding_json(const Puzzle& puzzle, const SearchResult& result) {
    const ByteView message = result.message.bytes();
    if (puzzle.salt) {
        return json::object({{"salt", prefixed_hex(puzzle.salt->of(message))},
                             {"address", eip55_text(address_in(result.digest))}});
    }
    return json::object({{"message", prefixed_hex(message)},
                         {"nonce", prefixed_hex(puzzle.field.of(message))},
                         {"digest", prefixed_hex(result.digest)}});
}

json::Value deployment_json(const Deployment& deployment) {
    json::Value facts = json::object({{"factory", deployment.factory->name},
                                      {"deployer", eip55_text(deployment.deployer)},
                                      {"init_code_hash", prefixed_hex(deployment.init_code_hash)}});
    if (deployment.caller) facts.set("caller", eip55_text(*deployment.caller));
    if (deployment.chain_id) facts.set("chain_id", *deployment.chain_id);
    if (deployment.safe) {
        facts.set("singleton", eip55_text(deployment.safe->singleton))
            .set("initializer", prefixed_hex(deployment.safe->initializer));
    }
    return facts;
}

std::string deployment_text(const Deployment& deployment) {
    return pairs_text(deployment_json(deployment), "initializer");
}

ResultWriter::ResultWriter(const Puzzle& puzzle, const Goal& goal, bool in_json)
    : puzzle_(puzzle),
      goal_(goal),
      in_json_(in_json),
      deployment_((puzzle.deployment ? deployment_json(*puzzle.deployment) : json::Value()).members()) {}

std::string ResultWriter::lines(std::span<const SearchResult> results) const {
    std::string text;
    for (const SearchResult& result : results) text += line(result) + '\n';
    return text;
}

std::string ResultWriter::line(const SearchResult& result) const {
    json::Value object = finding_json(puzzle_, result);
    if (puzzle_.deployment && puzzle_.deployment->safe) {
        const ByteView salt = puzzle_.salt->of(result.message.bytes());
        object.set("call_data", prefixed_hex(safe_call_data(*puzzle_.deployment, salt)));
    }
    if (!in_json_) {
        const std::string pairs = pairs_text(object, "message");
        return goal_.seeks_records() ? pairs + "  " + score_text(goal_, goal_.score(result.digest)) : pairs;
    }
    if (goal_.seeks_records()) object.set("score", goal_.score(result.digest));
    for (const auto& [key, value] : deployment_) object.set(key, value);
    return object.dump();
}

}  // namespace ccminer
