#include "net/stratum/client.h"

#include "net/limits.h"
#include "net/transport/line_buffer.h"

namespace ccminer {

void StratumClient::serve(const PoolContext& context, const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kDeadlineCheck{100};
    Connection connection(context, stop);
    StratumSession session(context, memory_, NetClock::now());
    LineBuffer lines;
    const std::stop_callback wake(stop, [this] { bell_.ring(); });
    auto linger_until = NetClock::time_point::max();
    try {
        while (NetClock::now() < linger_until) {
            const bool is_stopping = stop.stop_requested();
            const std::string_view bytes = connection.receive();
            lines.append(bytes);
            while (const auto line = lines.next_line()) session.receive(*line, NetClock::now());
            connection.send(session.advance(NetClock::now()));

            if (is_stopping && !session.awaits_answers()) return;
            if (is_stopping) linger_until = std::min(linger_until, NetClock::now() + limits::kLinger);
            if (bytes.empty()) connection.wait(bell_, kDeadlineCheck);
        }
    } catch (const HangUp& hang_up) {
        session.on_hang_up(hang_up.what());
    }
}

void StratumClient::submit(const Share& share) {
    memory_.shares.push(share);
    bell_.ring();
}

}  // namespace ccminer
