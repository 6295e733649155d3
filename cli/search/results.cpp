#include "cli/search/results.h"

#include "cli/search/progress.h"
#include "search/address.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {

json::Value result_json(const Puzzle& puzzle, const SearchResult& result) {
    const ByteView message = result.message.bytes();
    const auto hex = [](ByteView bytes) { return "0x" + to_hex(bytes); };
    if (puzzle.salt) {
        return json::object(
            {{"salt", hex(puzzle.salt->of(message))}, {"address", eip55_text(address_in(result.digest))}});
    }
    return json::object({{"message", hex(message)},
                         {"nonce", hex(puzzle.field.of(message))},
                         {"digest", hex(result.digest)}});
}

std::string result_line(const Puzzle& puzzle, const Goal& goal, const SearchResult& result) {
    std::vector<std::string> parts;
    for (const auto& [key, value] : result_json(puzzle, result).members()) {
        if (key != "message") parts.push_back(formatted("{} {}", key, value.as_string().value()));
    }
    if (goal.seeks_records()) parts.push_back(score_text(goal, goal.score(result.digest)));
    return join(parts, "  ") + '\n';
}

}  // namespace ccminer
