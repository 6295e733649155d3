// Parses the requests of port 4068 and frames the replies, without touching a socket. A client can ask in
// three ways: with "pool|1|", with "GET /pool/1", or by opening a WebSocket on that path.
#pragma once

#include <string>
#include <string_view>

namespace ccminer {

struct RigRequest {
    std::string command;  ///< empty if there is nothing to answer
    std::string parameter;
    bool is_from_web = false;  ///< it is a GET, with or without a WebSocket
    std::string websocket_key;
    /// The client offered the WebSocket subprotocol "text". A browser gives up unless the reply confirms it.
    bool wants_text_protocol = false;
};

/// Old clients may send a command without a line end. Such a request is `perhaps_whole`, and the server
/// answers it if nothing follows for a moment.
enum class Completeness { partial, perhaps_whole, whole };

[[nodiscard]] Completeness completeness_of(std::string_view received);
[[nodiscard]] RigRequest parse_rig_request(std::string_view received);
/// Returns the bytes that carry `reply` to the client, in the form that its request calls for.
[[nodiscard]] std::string frame_reply(const RigRequest& request, std::string_view reply);

}  // namespace ccminer
