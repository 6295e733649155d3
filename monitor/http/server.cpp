// The server behind --http, with its four read-only routes. libmicrohttpd speaks the protocol.
//
// The library could run its own thread, but its only timeout starts anew with every byte. A client that sends
// one byte a second would hold its place for hours. So our thread drives the library, and closes each
// connection at a fixed deadline.
#include <microhttpd.h>
#include <sys/socket.h>

#include <map>
#include <thread>

#include "miner/health.h"
#include "monitor/http/page.h"
#include "monitor/http/status.h"
#include "monitor/http/watched_run.h"
#include "monitor/socket.h"
#include "util/error.h"
#include "util/event_fd.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr const char* kPlainText = "text/plain; charset=utf-8";

constexpr std::pair<const char*, const char*> kFixedHeaders[] = {
    {"Allow", "GET, HEAD"},
    {"Cache-Control", "no-store"},
    {"Connection", "close"},
    {"Content-Security-Policy",
     "default-src 'none'; connect-src 'self'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src "
     "data:"},
    {"X-Content-Type-Options", "nosniff"},
};

struct HttpReply {
    unsigned status = MHD_HTTP_OK;
    const char* type = kPlainText;
    std::string body;
};

HttpReply route(std::string_view path, WatchedRun& run) {
    if (path == "/") return {MHD_HTTP_OK, "text/html; charset=utf-8", status_page()};
    if (path == "/status") {
        run.note_poll();
        return {MHD_HTTP_OK, "application/json", status_json(run.stats()).dump() + '\n'};
    }
    if (path == "/metrics") {
        return {MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", prometheus_metrics(run.stats())};
    }
    if (path == "/health") {
        const Stats stats = run.stats();
        const unsigned status = is_healthy(stats) ? MHD_HTTP_OK : MHD_HTTP_SERVICE_UNAVAILABLE;
        return {status, "application/json", health_json(stats).dump() + '\n'};
    }
    return {MHD_HTTP_NOT_FOUND, kPlainText, "Not found. There are /, /status, /metrics and /health.\n"};
}

MHD_Result send_reply(MHD_Connection* connection, HttpReply reply) {
    const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> response(
        MHD_create_response_from_buffer(reply.body.size(), reply.body.data(), MHD_RESPMEM_MUST_COPY),
        MHD_destroy_response);
    if (!response) return MHD_NO;
    MHD_add_response_header(response.get(), "Content-Type", reply.type);
    for (const auto& [name, value] : kFixedHeaders) MHD_add_response_header(response.get(), name, value);
    return MHD_queue_response(connection, reply.status, response.get());
}

class HttpServer final : public Listener {
public:
    HttpServer(const HttpSettings& settings, Monitored monitored)
        : limits_(within_descriptor_limit(settings.limits)),
          linger_(settings.linger),
          run_(std::move(monitored)) {
        ListeningSocket listening = listen_on(settings.address, 0, "--http");
        address_ = listening.address;
        // The library gives half of a connection's memory to the request, so the limit is doubled.
        daemon_.reset(MHD_start_daemon(MHD_USE_EPOLL, 0, nullptr, nullptr, &on_request, this,      //
                                       MHD_OPTION_LISTEN_SOCKET, listening.descriptor.release(),   //
                                       MHD_OPTION_CONNECTION_LIMIT, limits_.max_clients,           //
                                       MHD_OPTION_CONNECTION_MEMORY_LIMIT, 2 * limits_.max_bytes,  //
                                       MHD_OPTION_NOTIFY_CONNECTION, &on_connection, this, MHD_OPTION_END));
        if (!daemon_)
            throw Error(ExitCode::initialisation, "the HTTP server cannot start; try without --http");
        thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
    }

    ~HttpServer() override {
        try {
            run_.end(std::uncaught_exceptions() > 0 ? Ending::failed : Ending::finished, linger_);
        } catch (const std::exception& error) {
            log::warning("HTTP: cannot show how the run ended: {}", error.what());
        }
    }

    [[nodiscard]] ListenAddress address() const override { return address_; }

private:
    void serve(const std::stop_token& stop) {
        const std::stop_callback wake_on_stop(stop, [this] { wake_.signal(); });
        const int events = MHD_get_daemon_info(daemon_.get(), MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
        while (!stop.stop_requested()) {
            const std::size_t clients_before = opened_.size();
            MHD_run(daemon_.get());
            // When a place has become free, the library resumes listening only in its next run.
            if (opened_.size() < clients_before) continue;
            std::array interests{pollfd{events, POLLIN, 0}, wake_.interest()};
            poll_until(interests, std::min(cut_off_slow_clients(), library_deadline()));
        }
    }

    /// Closes the connections whose deadline has passed, and returns the earliest deadline of the others.
    Instant cut_off_slow_clients() {
        Instant next = Instant::max();
        for (const auto& [connection, opened] : opened_) {
            const Instant due = connection_deadline(opened, limits_, opened_.size());
            if (due > steady_now()) {
                next = std::min(next, due);
            } else {
                shutdown(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
                         SHUT_RDWR);
            }
        }
        return next;
    }

    [[nodiscard]] Instant library_deadline() const {
        MHD_UNSIGNED_LONG_LONG milliseconds = 0;
        if (MHD_get_timeout(daemon_.get(), &milliseconds) != MHD_YES) return Instant::max();
        return steady_now() + Seconds{static_cast<double>(milliseconds) / 1000};
    }

    /// This guards against DNS rebinding, in which a web site points its own name at 127.0.0.1 to read what
    /// was meant for this machine alone.
    [[nodiscard]] bool is_foreign_name(const char* host) const {
        const bool is_private = IpAddress::parse(address_.host).value_or(IpAddress{}).is_loopback();
        return is_private && host != nullptr && !address_in_authority(to_lower(host));
    }

    [[nodiscard]] HttpReply answer(std::string_view method, std::string_view path, const char* host) {
        if (method != "GET" && method != "HEAD")
            return {MHD_HTTP_METHOD_NOT_ALLOWED, kPlainText, "This server is read-only; use GET.\n"};
        if (is_foreign_name(host)) {
            return {MHD_HTTP_FORBIDDEN, kPlainText,
                    "On loopback, the Host header must be localhost or an IP address.\n"};
        }
        return route(path, run_);
    }

    static MHD_Result on_request(void* self, MHD_Connection* connection, const char* path, const char* method,
                                 const char* /*version*/, const char* /*body*/, std::size_t* /*body_size*/,
                                 void** /*request_state*/) {
        try {
            const char* host = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host");
            return send_reply(connection, static_cast<HttpServer*>(self)->answer(method, path, host));
        } catch (const std::exception& error) {
            log::warning("HTTP: cannot answer: {}", error.what());
            return MHD_NO;
        }
    }

    static void on_connection(void* self, MHD_Connection* connection, void** /*socket_state*/,
                              MHD_ConnectionNotificationCode code) {
        std::map<MHD_Connection*, Instant>& opened = static_cast<HttpServer*>(self)->opened_;
        if (code == MHD_CONNECTION_NOTIFY_STARTED) {
            opened[connection] = steady_now();
        } else {
            opened.erase(connection);
        }
    }

    const RequestLimits limits_;
    const Seconds linger_;
    WatchedRun run_;
    const EventFd wake_;
    ListenAddress address_;
    std::map<MHD_Connection*, Instant> opened_;  ///< when each connection was accepted
    std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)> daemon_{nullptr, MHD_stop_daemon};
    std::jthread thread_;
};

}  // namespace

std::unique_ptr<Listener> start_http(const HttpSettings& settings, Monitored monitored) {
    auto server = std::make_unique<HttpServer>(settings, std::move(monitored));
    log::info("Status page at http://{}/", server->address().text());
    return server;
}

}  // namespace ccminer
