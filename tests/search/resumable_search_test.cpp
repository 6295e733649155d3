#include "search/resumable_search.h"

#include "pow/reference.h"
#include "tests/support/fakes.h"

namespace ccminer::test {
namespace {

class Resuming : public testing::Test {
protected:
    static constexpr NonceRange kNonces{1000, 3000};

    Resuming() { backend->prepare(kQuickPow, {}); }

    /// Takes results until the search is over or throws.
    void collect(std::uint64_t results_wanted, const std::stop_token& stop = {}) {
        while (const auto result = search.next(*backend, results_wanted, stop))
            found.push_back(result->message.nonce());
    }

    const Target target = Target::from_expected_hashes(100);
    const std::vector<std::uint32_t> expected = reference_scan(kQuickPow, Header(), target, kNonces);
    std::shared_ptr<FakeCard> card = std::make_shared<FakeCard>();
    std::unique_ptr<Backend> backend = fake_device(0, card).make_backend();
    ResumableSearch search{{kQuickPow, NonceSpace(Header(), kNonces), {target}}};
    std::vector<std::uint32_t> found;
};

TEST_F(Resuming, GivesEveryResultInOrderAndHashesNothingTwice) {
    std::uint64_t hashed = 0;
    card->on_task = [&](TaskFeed&, const Task& task, auto&) { hashed += task.nonces.count; };
    collect(1000);
    EXPECT_EQ(found, expected);
    EXPECT_EQ(hashed, kNonces.count);
    EXPECT_TRUE(search.has_tried_every_nonce());
}

TEST_F(Resuming, ATaskThatStopsEarlyHasItsRestHandedOutAgain) {
    unsigned early_stops = 0;
    card->on_task = [&](TaskFeed& feed, const Task& task, std::vector<std::uint32_t>& hits) {
        EXPECT_TRUE(task.may_stop_early);
        if (hits.empty()) return;
        Task first_part = task;
        first_part.nonces.count = hits.front() - task.nonces.first + 1;
        feed.finish(first_part, std::span(hits).first(1));  // The fake then finds the whole task unwanted.
        ++early_stops;
    };
    collect(1);
    EXPECT_EQ(found, expected);
    EXPECT_EQ(early_stops, expected.size());
}

TEST_F(Resuming, NothingIsLostToAStopAFaultOrAWrongHit) {
    std::stop_source stop;
    card->on_task = [&](TaskFeed& feed, const Task& task, std::vector<std::uint32_t>& hits) {
        if (card->tasks == 2) stop.request_stop();
        if (card->tasks == 4) throw DeviceError("launch failed");
        if (card->tasks == 6) lie(feed, task, hits);
    };
    EXPECT_THROW(collect(1000, stop.get_token()), Interrupted);
    EXPECT_TRUE(mentions(error_of([&] { collect(1000); }), "launch failed"));
    EXPECT_TRUE(mentions(error_of([&] { collect(1000); }), "does not validate"));
    collect(1000);
    EXPECT_EQ(found, expected);
}

TEST_F(Resuming, TheTimeLimitEndsIt) {
    ResumableSearch endless({.pow = kQuickPow,
                             .space = NonceSpace(Header(), {0, kNonceCount}),
                             .goal = {Target()},
                             .time_limit = Seconds{0.02}});
    EXPECT_FALSE(endless.next(*backend, 1, {}));
    EXPECT_TRUE(endless.is_out_of_time());
    EXPECT_GT(endless.progress().searched, 0U);
}

}  // namespace
}  // namespace ccminer::test
