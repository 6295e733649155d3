// --http, judged by promtool and Chromium where they are installed.
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>

#include "monitor/http/status.h"
#include "tests/monitor/fixtures.h"
#include "tests/support/scratch_folder.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

std::unique_ptr<Listener> serve_http(std::function<Stats()> stats, const RequestLimits& limits = {}) {
    return start_http({ListenAddress{}, limits}, {std::move(stats), nullptr, nullptr});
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

TEST(Http, HealthFailsWhileTheRigOrADeviceEarnsNothing) {
    const auto health_after = [](void (*change)(Stats&)) {
        Stats stats = sample_stats();
        change(stats);
        return http_get(*serve_http([stats] { return stats; }), "/health");
    };
    EXPECT_TRUE(contains(health_after([](Stats& s) { s.devices[0].state = DeviceState::cooling; }), " 200 "));
    EXPECT_TRUE(contains(health_after([](Stats& s) { s.has_work = false; }), " 503 "));
    EXPECT_TRUE(contains(health_after([](Stats& s) { s.pools[0].dry_spell.refused = 25; }), " 503 "));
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
    for (const Stats& stats : {sample_stats(), Stats{}}) {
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

/// The page's elements after some seconds. CCMINER_SCREENSHOT may name a PNG file to write as well.
std::string page_in_chromium(const Listener& server) {
    const ScratchFolder profile;
    return run_shell(
               formatted(
                   "timeout 300 chromium --headless --disable-gpu --no-first-run --no-proxy-server "
                   "--disable-background-networking --disable-component-update --disable-sync "
                   "--host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' {} "
                   "--user-data-dir='{}' --window-size=1200,1300 --virtual-time-budget=5000 --dump-dom "
                   "${{CCMINER_SCREENSHOT:+\"--screenshot=$CCMINER_SCREENSHOT\"}} http://{}/ 2>/dev/null",
                   geteuid() == 0 ? "--no-sandbox" : "", profile.path(), server.address().text()))
        .output;
}

TEST(Http, ThePageFollowsTheMinerShowsTroubleAndKeepsNamesAsText) {
    if (!is_installed("chromium")) GTEST_SKIP() << "chromium is not installed";
    std::atomic<int> requests = 0;
    const std::string page = page_in_chromium(*serve_http(
        [&] {
            Stats stats = sample_stats();
            if (requests++ > 0) stats.devices[0].rate = 10.5e6;
            stats.pools[1].status.down = true;
            stats.shares = {.accepted = 87, .rejected = 13};
            return stats;
        },
        {.max_time = Seconds{300}}));
    for (const char* part : {"<title>20.25 MH/s", ">10.5 MH/s<", ">72 °C<", ">wallet.rig1<",
                             R"(id="curve" d="M72.0,)", R"(&lt;b id="odd"&gt;a;KHS=9|\&lt;/b&gt;)"}) {
        EXPECT_TRUE(contains(page, part));
    }
    for (const char* part : {">attic</h1>", "at difficulty 65,536<", ">3 min 15 s<", ">8 days 19 h<",
                             "the last 13 s ago", ">1,234.5<", ">131,088,384<", R"("badge bad">down<)",
                             R"("bad">13% of answers<)", R"("badge warn">needs a look<)"}) {
        EXPECT_TRUE(contains(page, part));
    }
    EXPECT_FALSE(contains(page, R"(<b id="odd">)"));
}

}  // namespace
}  // namespace ccminer::test
