// The search's loop, on cards that can be made to fail, hang and lie.
#include "search/search.h"

#include "pow/reference.h"
#include "search/dispatcher.h"
#include "tests/support/search_queries.h"
#include "tests/support/two_cards.h"

namespace ccminer::test {
namespace {

class Scanning : public TwoCards {
protected:
    Scanning() {
        request.pow = kQuickPow;
        request.space = NonceSpace(Header(), nonces);
        request.goal = {Target::from_expected_hashes(20)};
        request.count = SearchRequest::kAll;
        request.rig = brisk_rig();
        second->nonces_per_task = 77;
    }

    SearchProgress run() {
        const auto collect = [&](const SearchUpdate& update) {
            for (const SearchResult& result : update.results) found.push_back(result.message.nonce());
        };
        return Search(devices(), request).run(collect, stop.get_token());
    }

    [[nodiscard]] std::vector<std::uint32_t> expected() const {
        return reference_scan(request.pow, Header(), request.goal.condition, nonces);
    }

    const NonceRange nonces{UINT32_MAX - 9998, 9999};
    SearchRequest request;
    std::vector<std::uint32_t> found;
};

TEST_F(Scanning, GivesTheReferencesHitsInOrderUpToTheLastNonce) {
    first->on_task = [](auto&...) { std::this_thread::sleep_for(Seconds{0.02}); };
    for (const Target& target : {request.goal.condition.target, Target::easiest(), Target{}}) {
        request.goal = {target};
        found.clear();
        EXPECT_EQ(run().searched, nonces.count);
        EXPECT_EQ(found, expected());
    }
}

TEST_F(Scanning, FirstIsTheLowestEvenIfItsTaskEndsLast) {
    request.count = 1;
    first->on_task = second->on_task = [lowest = nonces.first](auto&, const Task& task, auto&) {
        if (task.nonces.first == lowest) std::this_thread::sleep_for(Seconds{0.1});
    };
    EXPECT_EQ(run().searched, expected().at(0) - nonces.first + 1);
    EXPECT_EQ(found, std::vector{expected().at(0)});
}

TEST_F(Scanning, AWrongHitIsAnError) {
    first->on_task = second->on_task = lie;
    const Error error = error_of([&] { run(); });
    EXPECT_EQ(error.code(), ExitCode::device_fault);
    EXPECT_TRUE(mentions(error, "does not validate on CPU")) << error.what();
    EXPECT_TRUE(found.empty());
}

TEST_F(Scanning, GoesOnAfterAStopWithNoHitLostOrRepeated) {
    const auto stop_at_first_hit = [&](const SearchUpdate& update) {
        for (const SearchResult& result : update.results) found.push_back(result.message.nonce());
        if (!found.empty()) stop.request_stop();
    };
    first->on_task = second->on_task = [halfway = nonces.first + 5000, token = stop.get_token()](
                                           auto&, const Task& task, auto&) {
        if (task.nonces.first > halfway) sleep_until(Instant::max(), token);
    };
    request.from = Search(devices(), request).run(stop_at_first_hit, stop.get_token());
    EXPECT_LT(request.from.searched, nonces.count);
    stop = {};
    EXPECT_EQ(run().found, expected().size());
    EXPECT_EQ(found, expected());
}

TEST_F(Scanning, TheTimeLimitEndsIt) {
    request.space = NonceSpace(Header(), {0, kNonceCount});
    request.time_limit = Seconds{0.05};
    EXPECT_LT(run().searched, kNonceCount);
}

TEST_F(Scanning, TheTasksOfAFailedCardAreHandedOutAgain) {
    request.on_fault = OnFault::recover;
    first->on_task = [this](auto&...) { EXPECT_TRUE(eventually([this] { return second->backends > 1; })); };
    second->on_task = [](auto&...) { throw DeviceError("launch failed"); };
    run();
    EXPECT_EQ(found, expected());
    EXPECT_TRUE(lines.has("GPU #1: restarting"));
}

TEST_F(Scanning, TheTasksOfAHungCardAreHandedOutAgain) {
    request.on_fault = OnFault::recover;
    request.rig.watchdog.stall_limit = Seconds{1};
    first->nonces_per_task = second->nonces_per_task = 2500;
    first->on_prepare = [this](auto&...) { EXPECT_TRUE(eventually([this] { return second->tasks > 0; })); };
    second->on_prepare = [card = second.get()](auto&...) {
        if (card->backends > 1) card->release();
    };
    second->on_task = [card = second.get()](auto&...) { card->hang(); };
    run();
    second->release();
    EXPECT_EQ(found, expected());
    EXPECT_TRUE(lines.has("GPU #1 hangs"));
}

TEST_F(Scanning, ACardThatHasCooledRedoesTheTaskThatItDropped) {
    request.rig.temperature = PauseLevels{80, 70};
    std::atomic<bool> is_printing = false;
    std::vector<NonceRange> tasks;
    first->on_task = [&](TaskFeed& feed, const Task& task, auto&) {
        tasks.push_back(task.nonces);
        if (tasks.size() > 1) return;
        EXPECT_TRUE(eventually([&] { return is_printing.load(); }));
        first->celsius = 90;
        EXPECT_TRUE(eventually([&] { return !feed.is_wanted(task); }));
        first->celsius = 50;
    };
    // As with a full pipe, the thread that supervises sees nothing of it.
    const auto print_slowly = [&](const SearchUpdate&) {
        is_printing = true;
        EXPECT_TRUE(eventually([&] { return first->tasks > 1; }));
    };
    EXPECT_EQ(Search({devices().front()}, request).run(print_slowly, {}).found, expected().size());
    EXPECT_EQ(tasks.at(1), tasks.at(0));
}

TEST_F(Scanning, ACardThatLiesIsDisabledAndGivesNoResult) {
    request.on_fault = OnFault::recover;
    request.space = NonceSpace(Header(), {0, kNonceCount});
    first->on_task = second->on_task = lie;
    EXPECT_EQ(error_of([&] { run(); }).code(), ExitCode::watchdog);
    EXPECT_TRUE(found.empty());
    EXPECT_TRUE(lines.has("hardware errors in a row"));
}

TEST_F(Scanning, DevicesWaitWhileTooManyHitsDoButMayStillFillAGap) {
    request.goal = {Target::easiest()};
    request.space = NonceSpace(Header(), {0, kNonceCount});
    SearchDispatcher dispatcher(request.pow, request.space, 0);
    dispatcher.set_condition(request.goal.condition, hits_in_task_for(request.goal, request.count));
    std::size_t waiting = dispatcher.assign(1, kQuickPow, 100).value().task.nonces.count;
    while (const std::optional<AssignedTask> task = dispatcher.assign(0, kQuickPow, 1U << 31)) {
        waiting += task->task.nonces.count;
        ASSERT_LE(waiting, 1U << 21);
        dispatcher.complete(*task, std::vector<std::uint32_t>(task->task.nonces.count));
    }
    EXPECT_TRUE(dispatcher.take_finished().empty());

    dispatcher.reclaim([](const AssignedTask& assigned) { return assigned.device == 1; });
    const AssignedTask again = dispatcher.assign(0, kQuickPow, 1U << 31).value();
    EXPECT_EQ(again.task.nonces, (NonceRange{0, 100}));
    dispatcher.complete(again, {});

    const std::uint64_t count = dispatcher.worker_events().count();
    EXPECT_EQ(dispatcher.take_finished().back().end(), waiting);
    EXPECT_GT(dispatcher.worker_events().count(), count);
    EXPECT_EQ(dispatcher.assign(0, kQuickPow, 1).value().task.nonces.first, waiting);
}

class Searching : public TwoCards {
protected:
    /// The search's results must be those of one pass over its positions with the reference.
    SearchProgress expect_results_of_plain_loop(const SearchQuery& query, std::uint64_t count) {
        const Puzzle puzzle = read_puzzle(query);
        const SearchRequest request{puzzle.pow, puzzle.space(7), read_goal(query), count};
        std::vector<std::uint64_t> found;
        const auto collect = [&](const SearchUpdate& update) {
            for (const SearchResult& result : update.results) {
                EXPECT_EQ(result.digest,
                          reference_hash(puzzle.pow, request.space.message_at(result.position)));
                found.push_back(result.position);
            }
        };
        const SearchProgress end = Search(devices(), request).run(collect, {});

        std::vector<std::uint64_t> expected;
        unsigned record = 0;
        for (std::uint64_t position = 0; position < end.searched; ++position) {
            const Hash256 digest = reference_hash(puzzle.pow, request.space.message_at(position));
            if (!request.goal.is_result(digest, record)) continue;
            expected.push_back(position);
            record = request.goal.score(digest);
        }
        EXPECT_EQ(found, expected);
        EXPECT_FALSE(found.empty());
        return end;
    }

    SearchQuery create3 = query_of("create3 --createx --caller " + std::string(40, '0'));
};

TEST_F(Searching, ANonceAcrossTwoBlocksIsSteppedThroughWhole) {
    SearchQuery query;
    query["message"] = std::string(280, 'a');
    query["nonce-bytes"] = "135:2";
    query["ends-with"] = "abc";
    EXPECT_EQ(expect_results_of_plain_loop(query, 3).found, 3U);
    query["nonce-bytes"] = "135:1";
    query["ends-with"] = "a";
    EXPECT_EQ(expect_results_of_plain_loop(query, SearchRequest::kAll).searched, 256U);
}

TEST_F(Searching, TheHostDecidesTheCase) {
    create3["starts-with"] = "aB";
    create3["case-sensitive"] = "";
    EXPECT_EQ(expect_results_of_plain_loop(create3, 2).found, 2U);
}

TEST_F(Searching, EachRecordIsAResult) {
    for (const char* best : {"leading-zeros", "zero-bytes"}) {
        create3["best"] = best;
        EXPECT_GE(expect_results_of_plain_loop(create3, 2).record, 2U);
    }
}

TEST_F(Searching, ItEndsWhenNoRecordCanBeBeaten) {
    create3["best"] = "leading-zeros";
    create3["matching"] = "X1" + std::string(38, 'X');
    EXPECT_EQ(expect_results_of_plain_loop(create3, SearchRequest::kAll).found, 1U);
}

}  // namespace
}  // namespace ccminer::test
