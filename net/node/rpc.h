// JSON-RPC over HTTP, as nodes and getwork servers speak it.
#pragma once

#include <map>

#include "net/transport/transfer.h"
#include "util/json.h"

namespace ccminer {

/// The server has answered, but with an error or without a result.
struct AnswerError : PoolError {
    static constexpr std::int64_t kUnknownMethod = -32601;
    static constexpr std::int64_t kNotFound = -5;
    static constexpr std::int64_t kNoPeer = -9;
    static constexpr std::int64_t kSyncing = -10;
    static constexpr std::int64_t kCannotDecode = -22;

    AnswerError(const std::string& text, long http_status, std::optional<std::int64_t> error_code = {})
        : PoolError(text), status(http_status), code(error_code) {}

    [[nodiscard]] bool is_unknown_method() const { return code == kUnknownMethod; }
    [[nodiscard]] bool is_cut_off_from_network() const { return code == kNoPeer || code == kSyncing; }
    /// Whether a retry may succeed: the node has no peer, or is syncing, starting (-28), out of memory (-7),
    /// stopping or overloaded.
    [[nodiscard]] bool is_temporary() const {
        return is_cut_off_from_network() || code == -28 || code == -7 || (!code && status > 501);
    }
    [[nodiscard]] bool is_wallet_locked() const { return code == -100 || code == -13; }

    /// The HTTP status.
    long status;
    /// The JSON-RPC error code, if the server understood the call and answered with an error.
    std::optional<std::int64_t> code;
};

struct RpcReply {
    json::Value body;
    std::map<std::string, std::string> headers;  ///< the X- headers, by their names in lower case

    [[nodiscard]] json::Value result() const { return body["result"]; }
    /// Returns a header's value, or an empty text if the reply has no such header.
    [[nodiscard]] std::string header(const std::string& name) const;
};

/// Makes calls to the context's URL. Only one thread at a time may use it.
class RpcClient {
public:
    explicit RpcClient(PoolContext context);

    /// Throws AnswerError, TransferError, another PoolError, or Interrupted.
    RpcReply call(std::string_view method, const json::Value& params, const std::stop_token& stop);
    /// Works like call(), but has no timeout.
    RpcReply long_poll(std::string_view method, const json::Value& params, const std::stop_token& stop);
    /// Makes a call that the server may not know, and returns its result. If the server answers with an error
    /// that is not temporary, it returns null. Otherwise it throws as call() does.
    [[nodiscard]] json::Value ask(std::string_view method, const json::Value& params,
                                  const std::stop_token& stop);

    [[nodiscard]] const PoolContext& context() const { return context_; }
    /// Returns the server's address and port, spelled in the same way whichever name the URL uses for it.
    /// Make a call first, since the address comes from the connection.
    [[nodiscard]] std::string server_address() const;

private:
    RpcReply post(std::string_view method, const json::Value& params, std::chrono::milliseconds timeout,
                  const std::stop_token& stop);
    void log_in();
    [[nodiscard]] json::Value checked_body(std::string_view method, const std::string& text) const;

    PoolContext context_;
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> request_headers_;
    Transfer transfer_;
};

/// Keeps one thread's RpcClient, and so its socket, until a call belongs to another connection or URL.
class RpcClientCache {
public:
    [[nodiscard]] RpcClient& client_for(const PoolContext& context) {
        const bool is_same = client_ && client_->context().connection == context.connection &&
                             client_->context().settings.url == context.settings.url;
        if (!is_same) client_.emplace(context);
        return *client_;
    }

private:
    std::optional<RpcClient> client_;
};

}  // namespace ccminer
