// The input is all that a pool sends on one connection. Each job is answered with a share.
#include "net/stratum/session.h"
#include "net/transport/line_buffer.h"
#include "tests/fuzz/fuzz.h"

namespace ccminer {
namespace {

/// Stands in for the hash, so that some shares are blocks and some miss a new difficulty.
Hash256 digest_for(const Work& work) {
    Hash256 digest = work.header.fields().merkle_root;
    std::fill(digest.end() - digest[0] % 16, digest.end(), 0);
    return digest;
}

/// Returns the number of shares that it submitted, less the number of verdicts.
int play_miner(EventQueue& events) {
    int balance = 0;
    for (const PoolEvent& event : events.collect({}, {})) {
        if (const auto* arrived = std::get_if<JobArrived>(&event)) {
            require_printable(arrived->job->id);
            require(arrived->job->difficulty > 0, "a difficulty is positive");
            const auto work = arrived->job->claim_work();
            if (work) arrived->job->submit({arrived->job, *work, digest_for(*work)});
            if (work) ++balance;
        } else {
            require_printable(std::get<ShareJudged>(event).verdict.reason);
            --balance;
        }
    }
    return balance;
}

}  // namespace

void fuzz(std::string_view input) {
    const NetworkSettings network;
    EventQueue events;
    PoolContext context{0, 1, {}, &network, &events};
    context.settings.url = Url::parse("stratum+tcp://pool:1");
    context.settings.password = "secret";
    context.settings.algorithm = Algorithm::parse(input.size() % 2 == 0 ? "keccak" : "scrypt-jane");
    StratumCarryOver memory(events);

    int unjudged = 0;
    try {
        Instant now;
        StratumSession session(context, memory, now);
        LineBuffer lines;
        lines.append(input);
        while (const auto line = lines.next_line()) {
            now += std::chrono::seconds(1);
            session.receive(*line, now);
            const std::string output = session.advance(now);
            for (const std::string_view sent : split(output, '\n')) {
                require(sent.empty() || json::parse(sent, {.max_depth = 64}).is_object(),
                        "each line sent is an object");
            }
            unjudged += play_miner(events);
        }
    } catch (const PoolError& error) {
        require_printable(error.what());
    } catch (const Redirect& redirect) {
        require(redirect.url.host == "pool", "no other host without --allow-redirect");
    }
    memory.shares.close();
    unjudged += play_miner(events);
    unjudged += play_miner(events);
    require(unjudged == 0, "each share gets one verdict");
}

}  // namespace ccminer
