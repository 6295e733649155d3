// JSON-RPC over HTTP, as nodes and getwork servers speak it.
#pragma once

#include <map>

#include "net/transport/transfer.h"
#include "util/json.h"

namespace ccminer {

/// The server is there, but its answer holds no result.
struct AnswerError : PoolError {
    using PoolError::PoolError;
};

/// The server understood the call and answered with an error, whose own text this holds.
struct RpcError : AnswerError {
    RpcError(const std::string& text, std::int64_t error_code) : AnswerError(text), code(error_code) {}

    [[nodiscard]] bool is_unknown_method() const { return code == kUnknownMethod; }
    /// The node is starting, syncing or without peers.
    [[nodiscard]] bool will_pass() const { return code == -9 || code == -10 || code == -28; }

    static constexpr std::int64_t kUnknownMethod = -32601;
    std::int64_t code;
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

    /// Throws PoolError, or one of its kinds above, or Interrupted.
    RpcReply call(std::string_view method, const json::Value& params, const std::stop_token& stop);
    /// The same, for a call that the server may hold for as long as -T.
    RpcReply long_poll(std::string_view method, const json::Value& params, const std::stop_token& stop);

    [[nodiscard]] const PoolContext& context() const { return context_; }

private:
    RpcReply post(std::string_view method, const json::Value& params, std::chrono::milliseconds timeout,
                  const std::stop_token& stop);
    void log_in();
    [[nodiscard]] json::Value checked_body(std::string_view method, const std::string& text) const;

    PoolContext context_;
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> request_headers_;
    Transfer transfer_;
};

}  // namespace ccminer
