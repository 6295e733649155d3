// JSON-RPC over HTTP on loopback, on which the mock nodes are built.
#pragma once

#include "tests/support/loopback_server.h"
#include "util/bytes.h"
#include "util/json.h"

namespace ccminer::test {

struct NodeCall {
    std::string method;
    json::Value params;
    std::string path;
    std::string authorization;  ///< the header's value

    /// Returns the first parameter if it is a string, and otherwise an empty text.
    [[nodiscard]] std::string argument() const { return std::string(params[0].as_string().value_or("")); }
};

struct NodeAnswer {
    [[nodiscard]] static NodeAnswer result(const json::Value& value, std::string headers = "");
    [[nodiscard]] static NodeAnswer error(int code, std::string_view message);
    [[nodiscard]] static NodeAnswer hang_up() { return {0, "", ""}; }

    int status = 200;
    std::string body;
    std::string headers;  ///< lines that end in CRLF
};

/// Answers the peer's calls until the connection ends.
void serve_calls(Peer& peer, const std::function<NodeAnswer(const NodeCall&)>& answer);

/// Reverses the bytes in each group of four, as getwork does.
[[nodiscard]] Bytes with_words_swapped(Bytes bytes);

}  // namespace ccminer::test
