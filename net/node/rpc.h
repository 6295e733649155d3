// JSON-RPC over HTTP, as nodes and getwork servers speak it.
#pragma once

#include <map>

#include "net/transport/transfer.h"
#include "util/json.h"

namespace ccminer {

/// The server is there, but its answer holds no result.
struct AnswerError : PoolError {
    static constexpr std::int64_t kUnknownMethod = -32601;
    static constexpr std::int64_t kNotFound = -5;
    static constexpr std::int64_t kNoPeer = -9;
    static constexpr std::int64_t kSyncing = -10;
    static constexpr std::int64_t kCannotDecode = -22;

    AnswerError(const std::string& text, long http_status, std::optional<std::int64_t> error_code = {})
        : PoolError(text), status(http_status), code(error_code) {}

    [[nodiscard]] bool is_unknown_method() const { return code == kUnknownMethod; }
    [[nodiscard]] bool is_out_of_touch() const { return code == kNoPeer || code == kSyncing; }
    /// The node is out of touch, starting, out of memory, stopping or overloaded.
    [[nodiscard]] bool will_pass() const {
        return is_out_of_touch() || code == -28 || code == -7 || (!code && status > 501);
    }
    [[nodiscard]] bool is_wallet_locked() const { return code == -100 || code == -13; }

    long status;
    std::optional<std::int64_t> code;  ///< if it understood the call and answered with an error
};

struct RpcReply {
    json::Value body;
    std::map<std::string, std::string> headers;  ///< the X- headers, by their names in lower case

    [[nodiscard]] json::Value result() const { return body["result"]; }
    /// Empty if there is none.
    [[nodiscard]] std::string header(const std::string& name) const;
};

/// Calls the context's URL. Used by one thread at a time.
class RpcClient {
public:
    explicit RpcClient(PoolContext context);

    /// Throws AnswerError, TransferError, another PoolError, or Interrupted.
    RpcReply call(std::string_view method, const json::Value& params, const std::stop_token& stop);
    /// The same, for a call that the server may hold for as long as it likes.
    RpcReply long_poll(std::string_view method, const json::Value& params, const std::stop_token& stop);
    /// The result of a call that the server need not know: null for any AnswerError that will not pass.
    [[nodiscard]] json::Value ask(std::string_view method, const json::Value& params,
                                  const std::stop_token& stop);

    [[nodiscard]] const PoolContext& context() const { return context_; }
    /// Returns the server's address and port after a call, in one spelling however its URL names it.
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

/// A thread's client, which is kept as long as its calls belong to the same connection.
class RpcSource {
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
