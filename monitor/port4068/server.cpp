// The server on port 4068. One thread serves all clients, so no call here waits for any one of them. Each
// connection carries one command.
#include <sys/socket.h>

#include <cerrno>
#include <list>
#include <thread>

#include "monitor/port4068/access_list.h"
#include "monitor/port4068/commands.h"
#include "monitor/port4068/request.h"
#include "monitor/socket.h"
#include "util/event_fd.h"
#include "util/log.h"

namespace ccminer {
namespace {

constexpr unsigned kFurtherPorts = 32;
/// A command without a line end counts as complete once the client has been silent for this long.
constexpr Seconds kSilence{0.05};
/// The pause after a failed accept(). If descriptors have run out, another try would fail again at once.
constexpr Seconds kAcceptPause{0.1};

struct RigClient {
    /// After the reply, the server drains the connection until the client closes its side. Closing a socket
    /// that has unread input would reset the connection, and the client could lose the reply.
    enum class Stage { reading, writing, draining, closed };

    AcceptedSocket socket;
    const AccessList::Commands* commands = nullptr;
    Instant opened = steady_now();
    Stage stage = Stage::reading;
    std::string received{};
    Instant answer_at = Instant::max();
    std::string unsent{};
};

bool would_block() {
    return errno == EAGAIN || errno == EINTR;
}

ListeningSocket open_rig_port(const RigApiSettings& settings, const AccessList& access) {
    ListenAddress address = settings.address;
    if (!settings.address_given && access.has_entry_for_everyone()) address.host = "0.0.0.0";
    return listen_on(address, settings.address_given ? 0 : kFurtherPorts, "--api-bind");
}

class RigApi final : public Listener {
public:
    RigApi(const RigApiSettings& settings, Monitored monitored)
        : limits_(within_descriptor_limit(settings.limits)),
          monitored_(std::move(monitored)),
          access_(settings),
          listening_(open_rig_port(settings, access_)),
          thread_([this](const std::stop_token& stop) { serve(stop); }) {}

    [[nodiscard]] ListenAddress address() const override { return listening_.address; }

private:
    using Stage = RigClient::Stage;

    void serve(const std::stop_token& stop) {
        const std::stop_callback wake_on_stop(stop, [this] { wake_.signal(); });
        while (!stop.stop_requested()) {
            if (await_events()) accept_client();
            for (RigClient& client : clients_) advance(client);
            const std::size_t count = clients_.size();
            clients_.remove_if([&](const RigClient& client) {
                return client.stage == Stage::closed ||
                       steady_now() >= connection_deadline(client.opened, limits_, count);
            });
        }
    }

    /// Sleeps until a socket is ready or a deadline comes. Returns whether a new client is waiting to
    /// connect.
    bool await_events() {
        const bool is_paused = steady_now() < accept_again_;
        const bool accepts = !is_paused && clients_.size() < limits_.max_clients;
        std::vector<pollfd> interests{{accepts ? listening_.descriptor.get() : -1, POLLIN, 0},
                                      wake_.interest()};
        Instant deadline = is_paused ? accept_again_ : Instant::max();
        for (const RigClient& client : clients_) {
            const short events = client.stage == Stage::writing ? POLLOUT : POLLIN;
            interests.push_back({client.socket.descriptor.get(), events, 0});
            deadline = std::min(
                {deadline, client.answer_at, connection_deadline(client.opened, limits_, clients_.size())});
        }
        poll_until(interests, deadline);
        return interests.front().revents != 0;
    }

    void accept_client() {
        AcceptedSocket socket = accept_from(listening_.descriptor);
        if (!socket.descriptor.is_open()) {
            accept_again_ = steady_now() + kAcceptPause;
        } else if (const AccessList::Commands* commands = access_.commands_for(socket.peer)) {
            clients_.push_back({std::move(socket), commands});
        } else {
            log::debug("API: {} is not in --api-allow", socket.peer.text());
        }
    }

    void advance(RigClient& client) {
        if (client.stage != Stage::writing) receive(client);
        if (client.stage == Stage::reading && steady_now() >= client.answer_at) {
            client.answer_at = Instant::max();
            client.unsent = answer(client);
            client.stage = Stage::writing;
        }
        if (client.stage == Stage::writing) transmit(client);
    }

    void receive(RigClient& client) const {
        std::array<char, 4096> buffer{};
        const ssize_t size = recv(client.socket.descriptor.get(), buffer.data(), buffer.size(), 0);
        if (size < 0 && would_block()) return;
        if (size > 0) client.received.append(buffer.data(), static_cast<std::size_t>(size));

        const bool has_left = size == 0 && client.stage == Stage::draining;
        if (size < 0 || has_left || client.received.size() > limits_.max_bytes) {
            client.stage = Stage::closed;
        } else if (client.stage == Stage::reading) {
            const Completeness request = size == 0 ? Completeness::whole : completeness_of(client.received);
            client.answer_at = request == Completeness::partial ? Instant::max()
                               : request == Completeness::whole ? steady_now()
                                                                : steady_now() + kSilence;
        }
    }

    static void transmit(RigClient& client) {
        const int descriptor = client.socket.descriptor.get();
        const ssize_t size = send(descriptor, client.unsent.data(), client.unsent.size(), MSG_NOSIGNAL);
        if (size < 0) {
            if (!would_block()) client.stage = Stage::closed;
            return;
        }
        client.unsent.erase(0, static_cast<std::size_t>(size));
        if (!client.unsent.empty()) return;
        shutdown(descriptor, SHUT_WR);
        client.stage = Stage::draining;
    }

    /// Returns the bytes to send, which are none for an unknown command.
    std::string answer(const RigClient& client) {
        try {
            const RigRequest request = parse_rig_request(client.received);
            const RigCommand* command = find_rig_command(request.command);
            if (command == nullptr) return {};
            if (!client.commands->contains(command->name) || (command->is_control && request.is_from_web)) {
                report_refusal(*command, client.socket.peer);
                return frame_reply(request, "fail|");
            }
            if (command->is_control) log::notice("API: {} from {}", command->name, client.socket.peer.text());
            return frame_reply(request, command->reply(monitored_, request.parameter));
        } catch (const std::exception& error) {
            log::warning("API: cannot answer: {}", error.what());
            return {};
        }
    }

    /// Only the first refusal is a warning, so that a client cannot fill the log.
    void report_refusal(const RigCommand& command, const IpAddress& peer) {
        log::write(std::exchange(has_refused_, true) ? log::Level::debug : log::Level::warning,
                   formatted("API: refused {} from {}: {}", command.name, peer.text(),
                             command.is_control
                                 ? "it needs --api-control and W: in --api-allow, and never works over HTTP"
                                 : "its group in --api-groups lacks that command"));
    }

    const RequestLimits limits_;
    const Monitored monitored_;
    const AccessList access_;
    const ListeningSocket listening_;
    const EventFd wake_;
    std::list<RigClient> clients_;
    Instant accept_again_;
    bool has_refused_ = false;
    std::jthread thread_;
};

}  // namespace

std::unique_ptr<Listener> start_rig_api(const RigApiSettings& settings, Monitored monitored) {
    auto api = std::make_unique<RigApi>(settings, std::move(monitored));
    log::info("API listening on {}{}", api->address().text(),
              settings.control ? ", with control commands" : "");
    return api;
}

}  // namespace ccminer
