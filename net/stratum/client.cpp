#include "net/stratum/client.h"

#include <utility>

#include "net/limits.h"
#include "net/transport/connection.h"
#include "net/transport/line_buffer.h"
#include "util/log.h"

namespace ccminer {

const Protocol kStratumProtocol{
    .words = {.work = "Stratum", .kind = "stratum pool", .server = "Stratum", .pool = "pool"},
    .is_solo = false,
    .make_client = [](EventQueue& events) -> std::unique_ptr<PoolClient> {
        return std::make_unique<StratumClient>(events);
    },
};

void StratumClient::serve(const PoolContext& context, const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kDeadlineCheck{100};
    Connection connection(context, stop);
    StratumSession session(context, carry_over_, steady_now());
    LineBuffer lines;
    const std::stop_callback wake(stop, [this] { carry_over_.shares.arrivals().signal(); });
    auto linger_until = Instant::max();
    try {
        while (steady_now() < linger_until) {
            const bool is_stopping = stop.stop_requested();
            const std::string_view bytes = connection.receive();
            lines.append(bytes);
            while (const auto line = lines.next_line()) session.receive(*line, steady_now());
            connection.send(session.advance(steady_now()));

            if (is_stopping && !session.awaits_answers()) return;
            if (is_stopping) linger_until = std::min<Instant>(linger_until, steady_now() + limits::kLinger);
            if (bytes.empty()) connection.wait(carry_over_.shares.arrivals(), kDeadlineCheck);
        }
    } catch (const HangUp& hang_up) {
        session.on_hang_up(hang_up.what());
    }
}

/// Stratum has no request for more work, so this can only warn the user.
void StratumClient::request_work() {
    if (std::exchange(has_warned_of_shortage_, true)) return;
    log::warning(
        "This pool's extranonce2 is too short to keep the devices busy until its next job; try another of "
        "its ports");
}

}  // namespace ccminer
