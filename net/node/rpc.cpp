#include "net/node/rpc.h"

#include <system_error>

#include "net/fields.h"
#include "net/limits.h"
#include "util/files.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

struct Download {
    std::string body;
    std::map<std::string, std::string> headers;
    bool is_too_large = false;
    bool is_out_of_memory = false;
};

std::size_t take_body(char* bytes, std::size_t /*one*/, std::size_t count, void* target) {
    auto& download = *static_cast<Download*>(target);
    download.is_too_large = download.body.size() + count > limits::kReplyBytes;
    if (download.is_too_large) return 0;
    try {
        download.body.append(bytes, count);
        return count;
    } catch (const std::bad_alloc&) {  // No exception may pass through libcurl.
        download.is_out_of_memory = true;
        return 0;
    }
}

std::size_t take_header(char* bytes, std::size_t /*one*/, std::size_t count, void* target) {
    constexpr std::size_t kMaxHeaders = 64;
    auto& download = *static_cast<Download*>(target);
    const std::string_view line(bytes, count);
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) return count;
    const std::string name = to_lower(line.substr(0, colon));
    const std::string_view value = trim(line.substr(colon + 1));
    if (name.starts_with("x-") && download.headers.size() < kMaxHeaders) download.headers[name] = value;
    if (name == "content-length") download.is_too_large = parse_unsigned(value) > limits::kReplyBytes;
    return download.is_too_large ? 0 : count;
}

std::string read_cookie(const std::string& path) {
    constexpr std::size_t kMaxCookieBytes = 1024;
    try {
        return std::string(trim(read_file(path, kMaxCookieBytes)));
    } catch (const std::system_error& error) {
        throw PoolError(formatted("cannot read a login from '{}': {}; is the node running?", printable(path),
                                  error.what()));
    }
}

std::string_view remedy_for_code(std::int64_t code) {
    if (code == AnswerError::kNoPeer) return "; the node needs a peer";
    return code == AnswerError::kSyncing ? "; wait until the node has synced" : "";
}

curl_slist* new_request_headers() {
    curl_slist* list = nullptr;
    // An empty Expect header turns off "100 Continue", which would cost each large block a round trip.
    for (const char* line : {"Content-Type: application/json",
                             "Expect:", "X-Mining-Extensions: longpoll reject-reason rollntime"}) {
        list = curl_slist_append(list, line);
    }
    return list;
}

}  // namespace

std::string RpcReply::header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
}

RpcClient::RpcClient(PoolContext context)
    : context_(std::move(context)),
      request_headers_(new_request_headers(), curl_slist_free_all),
      transfer_(context_) {
    transfer_.set(CURLOPT_URL, context_.settings.url.text().c_str());
    transfer_.set(CURLOPT_HTTPHEADER, request_headers_.get());
    transfer_.set(CURLOPT_WRITEFUNCTION, &take_body);
    transfer_.set(CURLOPT_HEADERFUNCTION, &take_header);
}

RpcReply RpcClient::call(std::string_view method, const json::Value& params, const std::stop_token& stop) {
    return post(method, params, context_.reply_timeout(), stop);
}

RpcReply RpcClient::long_poll(std::string_view method, const json::Value& params,
                              const std::stop_token& stop) {
    return post(method, params, {}, stop);
}

json::Value RpcClient::ask(std::string_view method, const json::Value& params, const std::stop_token& stop) {
    try {
        return call(method, params, stop).result();
    } catch (const AnswerError& error) {
        if (error.is_temporary()) throw;
        return nullptr;
    }
}

std::string RpcClient::server_address() const {
    const Url& url = context_.settings.url;
    const std::string peer = transfer_.address(CURLINFO_PRIMARY_IP);
    const bool is_direct = !peer.empty() && context_.network->proxy_for(url).empty();
    const std::string& host = is_direct ? peer : url.host;
    const bool is_this_machine = is_loopback_host(host) || host == transfer_.address(CURLINFO_LOCAL_IP);
    return formatted("{}:{}", is_this_machine ? "localhost" : host, url.port);
}

RpcReply RpcClient::post(std::string_view method, const json::Value& params,
                         std::chrono::milliseconds timeout, const std::stop_token& stop) {
    log_in();
    const std::string request = json::object({{"id", 1}, {"method", method}, {"params", params}}).dump();
    context_.dump('>', request);
    Download download;
    transfer_.set(CURLOPT_POSTFIELDS, request.c_str());
    transfer_.set(CURLOPT_WRITEDATA, &download);
    transfer_.set(CURLOPT_HEADERDATA, &download);
    try {
        transfer_.perform(timeout, stop);
    } catch (const PoolError&) {
        if (download.is_out_of_memory)
            throw PoolError(formatted("out of memory for the answer to {}", method));
        if (!download.is_too_large) throw;
        throw PoolError(
            formatted("the answer to {} is larger than {}", method, size_text(limits::kReplyBytes)));
    }
    context_.dump('<', download.body);
    return {checked_body(method, download.body), std::move(download.headers)};
}

void RpcClient::log_in() {
    PoolSettings& pool = context_.settings;
    if (!pool.cookie_file.empty()) {
        // A node makes a new cookie each time it starts.
        const std::string cookie = read_cookie(pool.cookie_file);
        const std::size_t colon = cookie.find(':');
        if (colon == std::string::npos)
            throw PoolError(formatted("cannot read a login from '{}'; is it the node's .cookie?",
                                      printable(pool.cookie_file)));
        pool.user = cookie.substr(0, colon);
        pool.password = cookie.substr(colon + 1);
    }
    transfer_.set(CURLOPT_USERNAME, pool.user.c_str());
    transfer_.set(CURLOPT_PASSWORD, pool.password.c_str());
}

json::Value RpcClient::checked_body(std::string_view method, const std::string& text) const {
    long status = 0;
    transfer_.check(curl_easy_getinfo(transfer_.handle(), CURLINFO_RESPONSE_CODE, &status));
    if (status == 401) throw PoolError("the login was refused (HTTP 401); check -u and -p, or --cookie-file");
    if (status == 403)
        throw AnswerError("access was refused (HTTP 403); check the node's -rpcallowip", status);

    // Nodes send their errors with status 500 or 404, so the body counts for more than the status.
    json::Value body;
    std::string fault = "it has no result";
    try {
        body = read_json(text);
    } catch (const PoolError& error) {
        fault = error.what();
    }
    if (const auto error = read_error(body)) {
        const bool is_unknown = to_lower(error->message).find("method not found") != std::string::npos;
        const std::int64_t code = is_unknown ? AnswerError::kUnknownMethod : error->code.value_or(0);
        throw AnswerError(
            formatted("{} failed: {}{}", method, context_.sanitized(error->text()), remedy_for_code(code)),
            status, code);
    }
    if (status == 200 && (body.contains("result") || body.contains("error"))) return body;
    throw AnswerError(formatted("the answer to {} is unusable, as {}: HTTP {} '{}'", method, fault, status,
                                context_.sanitized(trim(text), 80)),
                      status);
}

}  // namespace ccminer
