// --http, judged by promtool where that is installed.
#include <sys/resource.h>

#include <thread>

#include "monitor/http/status.h"
#include "monitor/http/watched_run.h"
#include "tests/monitor/fixtures.h"
#include "tests/support/scratch_folder.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

std::unique_ptr<Listener> serve_http(std::function<Stats()> stats, const RequestLimits& limits = {}) {
    return start_http({ListenAddress{}, limits, Seconds{0}}, {std::move(stats), nullptr, nullptr});
}

std::string http_get(const Listener& server, std::string_view path) {
    return ask(server, formatted("GET {} HTTP/1.1\r\nHost: {}\r\n\r\n", path, server.address().text()));
}

std::string body_of(const std::string& response) {
    return response.substr(response.find("\r\n\r\n") + 4);
}

TEST(Http, ServesTheStatusAsJson) {
    const json::Value status = json::parse(body_of(http_get(*serve_http(sample_stats), "/status")));
    EXPECT_EQ(status["hashes_per_second"].as_number(), 19.75e6);
    EXPECT_EQ(status["watts"].as_number(), 1000);
    EXPECT_EQ(status["n"].as_integer(), 1024);
    EXPECT_EQ(status["shares"]["accepted"].as_integer(), 120);
    EXPECT_EQ(status["history"].size(), 720U);
    EXPECT_EQ(status["rig"].as_string(), "attic");
    EXPECT_EQ(status["seconds_per_share"].as_number(), 200);
    EXPECT_EQ(status["seconds_per_block"].as_number(), 9 * 86400);
    EXPECT_EQ(status["reject_reasons"][kOddName].as_integer(), 2);
    EXPECT_TRUE(status_json(Stats{})["seconds_per_share"].is_null());
    const std::vector<json::Value> devices = status["devices"].items();
    EXPECT_EQ(devices.at(1)["hashes_per_joule"].as_number(), 19000);
    EXPECT_TRUE(devices.at(2)["celsius"].is_null());
    EXPECT_EQ(status["pools"].items().at(1)["name"].as_string(), kOddName);
}

TEST(Http, ServesASearchInEveryForm) {
    const auto server = serve_http(sample_search);
    const json::Value status = json::parse(body_of(http_get(*server, "/status")));
    EXPECT_EQ(status["activity"].as_string(), "search");
    EXPECT_TRUE(status["ended"].is_null());
    EXPECT_EQ(status["search"].dump(), json::object({{"command", "create2"},
                                                     {"goal", "starts with c0ffee"},
                                                     {"tries", 5242880000000},
                                                     {"expected_seconds", 200.0},
                                                     {"chance_so_far", 0.632},
                                                     {"found", 1},
                                                     {"results", json::array({kSampleAddress})},
                                                     {"finished", false}})
                                           .dump());
    EXPECT_TRUE(contains(http_get(*server, "/metrics"), "\nccminer_search_tries_total 5242880000000\n"));
    EXPECT_TRUE(contains(http_get(*server, "/health"), " 200 "));
}

/// Polls /status while `end_run` destroys the server on another thread. Returns the first answer that tells
/// of the end, and then stops the run so that the server does not linger.
json::Value status_at_the_end(void (*end_run)(std::unique_ptr<Listener>)) {
    std::stop_source stop;
    std::unique_ptr<Listener> server =
        start_http({ListenAddress{}, {}, Seconds{60}}, {sample_search, nullptr, nullptr, stop.get_token()});
    const ListenAddress address = server->address();
    const auto poll = [&] {
        const LocalClient client(address);
        client.say("GET /status HTTP/1.0\r\n\r\n");
        return json::parse(body_of(client.hear_out()));
    };
    json::Value status = poll();
    const std::jthread run(end_run, std::move(server));
    while (status["ended"].is_null()) status = poll();
    stop.request_stop();
    return status;
}

TEST(Http, AClientThatPollsLearnsHowTheRunEnded) {
    const json::Value finished = status_at_the_end([](std::unique_ptr<Listener> server) { server.reset(); });
    EXPECT_EQ(finished["ended"].as_string(), "finished");
    EXPECT_EQ(finished["search"]["finished"].as_bool(), true);
    EXPECT_EQ(finished["health"]["ok"].as_bool(), true);

    const json::Value failed = status_at_the_end([](std::unique_ptr<Listener> server) {
        const auto fail = [&] {
            const std::unique_ptr<Listener> unwound = std::move(server);
            throw std::runtime_error("a device has failed");
        };
        EXPECT_THROW(fail(), std::runtime_error);
    });
    EXPECT_EQ(failed["ended"].as_string(), "failed");
    EXPECT_EQ(failed["health"]["ok"].as_bool(), false);
}

TEST(WatchedRun, WaitsLongOnlyForAClientAndNeverAfterAStop) {
    constexpr Seconds kForEver = std::chrono::days{1};
    std::stop_source stop;
    WatchedRun run({sample_benchmark, nullptr, nullptr, stop.get_token()});
    run.end(Ending::finished, kForEver);
    EXPECT_EQ(run.stats().ending, std::nullopt);

    run.note_poll();
    stop.request_stop();
    run.end(Ending::failed, kForEver);
    EXPECT_EQ(run.stats().ending, Ending::stopped);
}

TEST(Http, HealthFailsWhileTheRigOrADeviceEarnsNothing) {
    const auto health_after = [](void (*change)(Stats&)) {
        Stats stats = sample_stats();
        change(stats);
        return http_get(*serve_http([stats] { return stats; }), "/health");
    };
    EXPECT_TRUE(contains(health_after([](Stats& s) { s.devices[0].state = DeviceState::cooling; }), " 200 "));
    EXPECT_TRUE(contains(health_after([](Stats& s) { s.has_work = false; }), " 503 "));
    EXPECT_TRUE(contains(health_after([](Stats& s) { s.pools[0].since_accepted.refused = 25; }), " 503 "));
    EXPECT_TRUE(contains(health_after([](Stats& s) { s.pools[1].status.down = true; }), " 200 "));
    const std::string response = health_after([](Stats& s) {
        s.devices[1].state = DeviceState::disabled;
        s.devices[1].last_error = "GPU #1: launch failed";
    });
    EXPECT_TRUE(contains(response, " 503 "));
    EXPECT_TRUE(contains(response, "GPU #1: launch failed (disabled)"));
}

TEST(Http, MetricsHoldTheFiguresAndQuoteTheNames) {
    const std::string metrics = http_get(*serve_http(sample_stats), "/metrics");
    for (const char* line : {
             R"(ccminer_device_hashes_per_second{worker="1",device="GPU #1",model="Test Card 80GB"} 9500000)",
             R"(ccminer_pool_shares_total{pool="0",name="main",outcome="stale"} 2)",
             R"(ccminer_pool_connected{pool="1",name="<b id=\"odd\">a;KHS=9|\\</b>"} 0)",
             "# TYPE ccminer_device_faults_total counter",
             R"(ccminer_pool_rejects_total{pool="0",name="main",reason="job not found"} 2)",
             R"(ccminer_pool_drops_total{pool="0",name="main",reason="its job has been replaced"} 5)",
             R"(ccminer_activity_info{activity="mining"} 1)",
             "ccminer_healthy 1",
             "ccminer_seconds_per_share 200",
             "ccminer_seconds_per_block 777600",
         }) {
        EXPECT_TRUE(contains(metrics, formatted("\n{}\n", line)));
    }
    EXPECT_FALSE(contains(metrics, R"(celsius{worker="2")"));
}

TEST(Http, PromtoolAcceptsTheMetrics) {
    if (!is_installed("promtool")) GTEST_SKIP() << "promtool is not installed (Debian: prometheus)";
    const ScratchFolder folder;
    for (const Stats& stats : {sample_stats(), sample_search(), sample_benchmark(), Stats{}}) {
        const std::string file = folder.write("metrics", prometheus_metrics(stats));
        const ShellResult result = run_shell(formatted("promtool check metrics <'{}' 2>&1", file));
        EXPECT_EQ(result.status, 0) << result.output;
    }
}

TEST(Alerts, FireForTroubleAndForNothingElse) {
    if (!is_installed("promtool")) GTEST_SKIP() << "promtool is not installed (Debian: prometheus)";
    const ShellResult result = run_shell("promtool test rules tests/monitor/http/alerts_test.yml 2>&1");
    EXPECT_EQ(result.status, 0) << result.output;
}

TEST(Alerts, NameOnlyMetricsThatAreServed) {
    const std::string metrics = prometheus_metrics(sample_stats());
    const ShellResult names = run_shell("grep -o 'ccminer_[a-z_]*' examples/ccminer-alerts.yml");
    ASSERT_EQ(names.status, 0);
    for (const std::string_view name : split(trim(names.output), '\n')) {
        EXPECT_TRUE(contains(metrics, formatted("# TYPE {} ", name)));
    }
}

TEST(Listeners, LeaveMostDescriptorsToThePools) {
    rlimit usual{};
    ASSERT_EQ(getrlimit(RLIMIT_NOFILE, &usual), 0);
    const rlimit few{48, usual.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &few), 0);
    const RequestLimits limits = within_descriptor_limit({});
    ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &usual), 0);
    EXPECT_EQ(limits.max_clients, 3U);
}

TEST(Http, OnlyShows) {
    const auto server = serve_http(sample_stats);
    const std::pair<std::string, const char*> exchanges[] = {
        {"HEAD /health HTTP/1.1\r\nHost: LocalHost:80\r\n\r\n", " 200 "},
        {"GET /health?fresh HTTP/1.0\r\n\r\n", " 200 "},
        {"GET /quit HTTP/1.0\r\n\r\n", " 404 "},
        {"POST /status HTTP/1.0\r\nContent-Length: 0\r\n\r\n", " 405 "},
        {"GET /status HTTP/1.1\r\nHost: site.example:80\r\n\r\n", " 403 "},
    };
    for (const auto& [request, status] : exchanges)
        EXPECT_TRUE(contains(ask(*server, request), status)) << request;
    EXPECT_FALSE(contains(http_get(*server, "/status?" + std::string(20000, 'x')), " 200 "));
    EXPECT_TRUE(contains(http_get(*server, "/"), "Content-Security-Policy: default-src 'none'"));
}

TEST(Http, BoundsItsClients) {
    expect_bounded(*serve_http(sample_stats, kTightLimits), "GET /health HTTP/1.0\r\n\r\n", " 200 ");
}

}  // namespace
}  // namespace ccminer::test
