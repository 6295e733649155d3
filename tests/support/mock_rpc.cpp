#include "tests/support/mock_rpc.h"

#include <algorithm>

#include "util/format.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

std::optional<NodeCall> read_call(Peer& peer) {
    const auto request_line = peer.read_line();
    if (!request_line) return std::nullopt;
    NodeCall call;
    call.path = split(*request_line, ' ').at(1);
    std::size_t length = 0;
    for (std::string line; !(line = peer.read_line().value_or("")).empty();) {
        if (line.starts_with("Content-Length: ")) length = std::stoul(line.substr(16));
        if (line.starts_with("Authorization: ")) call.authorization = line.substr(15);
    }
    const std::string body = peer.read(length).value_or("");
    if (body.empty()) return std::nullopt;
    const json::Value request = json::parse(body);
    call.method = request["method"].as_string().value_or("");
    call.params = request["params"];
    return call;
}

}  // namespace

NodeAnswer NodeAnswer::result(const json::Value& value, std::string headers) {
    return {200, json::object({{"result", value}, {"error", nullptr}, {"id", 1}}).dump(), std::move(headers)};
}

NodeAnswer NodeAnswer::error(int code, std::string_view message) {
    const json::Value error = json::object({{"code", code}, {"message", message}});
    return {code == -32601 ? 404 : 500,
            json::object({{"result", nullptr}, {"error", error}, {"id", 1}}).dump(), ""};
}

void serve_calls(Peer& peer, const std::function<NodeAnswer(const NodeCall&)>& answer) {
    while (const auto call = read_call(peer)) {
        const NodeAnswer reply = answer(*call);
        if (reply.status == 0) return;
        peer.send(formatted("HTTP/1.1 {} Mock\r\n{}Content-Length: {}\r\n\r\n{}", reply.status, reply.headers,
                            reply.body.size(), reply.body));
    }
}

Bytes with_words_swapped(Bytes bytes) {
    for (auto word = bytes.begin(); word != bytes.end(); word += 4) std::reverse(word, word + 4);
    return bytes;
}

}  // namespace ccminer::test
