#include "monitor/port4068/request.h"

#include <gnutls/crypto.h>
#include <gnutls/gnutls.h>

#include "monitor/ip_address.h"
#include "monitor/port4068/commands.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::string_view kGet = "GET /";
constexpr std::string_view kLineEnds{"\r\n\0", 3};

bool has_substring(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string_view header_value(std::string_view request, std::string_view lower_case_name) {
    for (const std::string_view line : split(request, '\n')) {
        const std::size_t colon = line.find(':');
        if (colon != std::string_view::npos && to_lower(line.substr(0, colon)) == lower_case_name) {
            return trim(line.substr(colon + 1));
        }
    }
    return {};
}

/// A browser lets any site open a WebSocket to this machine, and the replies name the owner's wallet. So only
/// pages of this machine are answered.
bool is_local_origin(std::string_view origin) {
    const std::size_t scheme_end = origin.find("://");
    if (origin.empty() || origin == "file://") return true;
    if (scheme_end == std::string_view::npos) return false;
    const std::optional<IpAddress> address = address_in_authority(origin.substr(scheme_end + 3));
    return address && address->is_loopback();
}

/// Returns the value of the Sec-WebSocket-Accept header (RFC 6455, section 4.2.2).
std::string websocket_accept(const std::string& key) {
    const std::string salted = key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    std::array<unsigned char, 20> digest{};
    const gnutls_datum_t raw{digest.data(), digest.size()};
    gnutls_datum_t encoded{};
    if (gnutls_hash_fast(GNUTLS_DIG_SHA1, salted.data(), salted.size(), digest.data()) < 0 ||
        gnutls_base64_encode2(&raw, &encoded) < 0) {
        throw std::runtime_error("GnuTLS refuses the SHA-1 that a WebSocket needs");
    }
    const std::unique_ptr<unsigned char, gnutls_free_function> owner(encoded.data, gnutls_free);
    return {encoded.data, encoded.data + encoded.size};
}

/// Wraps the text in a single WebSocket frame (RFC 6455, section 5.2).
std::string websocket_frame(std::string_view text) {
    const int length_bytes = text.size() < 126 ? 0 : text.size() <= UINT16_MAX ? 2 : 8;
    std::string frame = "\x81";
    frame += static_cast<char>(length_bytes == 0 ? text.size() : length_bytes == 2 ? 126 : 127);
    for (int i = length_bytes - 1; i >= 0; --i)
        frame += static_cast<char>(std::uint64_t{text.size()} >> (8 * i));
    return frame.append(text);
}

}  // namespace

Completeness completeness_of(std::string_view received) {
    const bool has_line = received.find_first_of(kLineEnds) != std::string_view::npos;
    if (received.starts_with(kGet)) {
        if (has_substring(received, "\n\r\n") || has_substring(received, "\n\n")) return Completeness::whole;
        return has_line || !has_substring(received, " HTTP") ? Completeness::perhaps_whole
                                                             : Completeness::partial;
    }
    if (has_line) return Completeness::whole;
    const auto is_start_of = [&](std::string_view word) {
        return word != received && word.starts_with(received);
    };
    const bool is_cut_short =
        is_start_of(kGet) || std::ranges::any_of(rig_commands(), is_start_of, &RigCommand::name);
    return is_cut_short ? Completeness::partial : Completeness::perhaps_whole;
}

RigRequest parse_rig_request(std::string_view received) {
    RigRequest request;
    std::string_view line = trim(received.substr(0, received.find_first_of(kLineEnds)));
    request.is_from_web = line.starts_with(kGet);
    if (request.is_from_web) {
        if (!is_local_origin(header_value(received, "origin"))) return request;
        request.websocket_key = header_value(received, "sec-websocket-key");
        request.wants_text_protocol = header_value(received, "sec-websocket-protocol") == "text";
        line.remove_prefix(kGet.size());
        line = line.substr(0, line.find_first_of(" ?"));
    }
    const std::vector<std::string_view> parts = split(line, request.is_from_web ? '/' : '|');
    request.command = parts[0];
    if (parts.size() > 1) request.parameter = parts[1];
    return request;
}

std::string frame_reply(const RigRequest& request, std::string_view reply) {
    if (request.websocket_key.empty()) return std::string(reply) + '\0';
    return formatted(
               "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
               "Sec-WebSocket-Accept: {}\r\n{}\r\n",
               websocket_accept(request.websocket_key),
               request.wants_text_protocol ? "Sec-WebSocket-Protocol: text\r\n" : "") +
           websocket_frame(reply);
}

}  // namespace ccminer
