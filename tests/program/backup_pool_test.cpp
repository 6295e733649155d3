// A backup pool whose N is too large for the machine.
#include "tests/program/program.h"
#include "tests/support/loopback_pool.h"
#include "util/format.h"

namespace ccminer::test {
namespace {

TEST(UnfitBackup, IsNamedAtTheStartAndPassedOverLater) {
    PoolOptions easy;
    easy.hashes_per_share = 64;
    LoopbackPool first(easy);
    first.set_down(true);
    const LoopbackPool unfit(easy);
    const LoopbackPool last(easy);
    // One hash at that N takes 256 GiB.
    const Outcome outcome = run_program(formatted(
        "-d cpu -t 1 -b 0 -r 0 --shares-limit 3 -O rig:x -o {} -o {} --pool-algo scrypt-jane:30 -o {}",
        first.url(), unfit.url(), last.url()));
    EXPECT_EQ(outcome.code, 0);
    EXPECT_TRUE(
        contains(outcome.out.substr(0, outcome.out.find("Starting Stratum")),
                 formatted("CPU cannot mine scrypt-jane:30 for the backup pool 127.0.0.1:{}", unfit.port())));
    EXPECT_EQ(unfit.tally().logins, 1U);
    EXPECT_TRUE(contains(outcome.out, "3 shares accepted, 0 rejected"));
}

}  // namespace
}  // namespace ccminer::test
