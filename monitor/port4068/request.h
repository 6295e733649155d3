// The three ways to ask on port 4068 ("pool|1|", "GET /pool/1", a WebSocket), apart from any socket.
#pragma once

#include <string>
#include <string_view>

namespace ccminer {

struct RigRequest {
    std::string command;  ///< empty if there is nothing to answer
    std::string parameter;
    bool is_from_web = false;
    std::string websocket_key;
    bool wants_text_protocol = false;  ///< a browser that offered it gives up unless it is confirmed
};

/// Old clients may end a command with nothing at all, so only a silence tells that it is whole.
enum class Progress { partial, perhaps_whole, whole };

[[nodiscard]] Progress progress_of(std::string_view received);
[[nodiscard]] RigRequest parse_rig_request(std::string_view received);
/// The bytes to send.
[[nodiscard]] std::string frame_reply(const RigRequest& request, std::string_view reply);

}  // namespace ccminer
