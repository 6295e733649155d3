// The status page, as Chromium shows it. These tests are skipped where Chromium is not installed.
#include <unistd.h>

#include <atomic>

#include "monitor/http/page.h"
#include "monitor/http/status.h"
#include "tests/monitor/fixtures.h"
#include "tests/support/scratch_folder.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

class Page : public testing::Test {
protected:
    void SetUp() override {
        if (!is_installed("chromium")) GTEST_SKIP() << "chromium is not installed";
    }

    /// Returns the page's elements, without its script, after 9 s of the browser's virtual time.
    [[nodiscard]] std::string elements_at(const std::string& url) const {
        const std::string html =
            run_shell(
                formatted(
                    "timeout 300 chromium --headless --disable-gpu --no-first-run --no-proxy-server "
                    "--disable-background-networking --disable-component-update --disable-sync "
                    "--host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' {} "
                    "--user-data-dir='{}' --window-size=1200,1300 --virtual-time-budget=9000 --dump-dom "
                    "'{}' 2>/dev/null",
                    geteuid() == 0 ? "--no-sandbox" : "", folder_.path("profile"), url))
                .output;
        const std::size_t body = html.find("<body");
        if (body == std::string::npos) throw std::runtime_error("Chromium shows no page");
        return html.substr(0, html.find("<style>")) + html.substr(body, html.find("<script>", body) - body);
    }

    /// Runs the page without a server. Its first request gets `first`. Later requests get the value of the
    /// JavaScript expression `later`, in which `status` is that first answer.
    [[nodiscard]] std::string elements_after(const Stats& first, std::string_view later) const {
        const std::string script = formatted(
            "{{ const status = {}; let requests = 0;"
            "window.fetch = async () => requests++ === 0 ? Response.json(status) : {}; }}",
            replace_all(status_json(first).dump(), "<", "\\u003c"), later);
        const std::string html =
            replace_all(status_page(), "</style>", "</style><script>" + script + "</script>");
        return elements_at("file://" + folder_.write("page.html", html));
    }

    [[nodiscard]] std::string elements_of(const Stats& stats) const {
        return elements_after(stats, "Response.json(status)");
    }

    static void expect_all(const std::string& page, std::initializer_list<std::string_view> parts) {
        for (const std::string_view part : parts) EXPECT_TRUE(contains(page, part));
    }

    static void expect_no_word_of_pools(const std::string& page) {
        const std::string text = to_lower(replace_all(page, R"(id="pools")", ""));
        for (const char* word : {"share", "pool"}) EXPECT_FALSE(contains(text, word));
    }

private:
    ScratchFolder folder_;
};

TEST_F(Page, FollowsTheMinerShowsTroubleAndKeepsNamesAsText) {
    std::atomic<int> requests = 0;
    const auto stats = [&] {
        Stats now = sample_stats();
        if (requests++ > 0) now.devices[0].rate = 10.5e6;
        now.pools[1].status.down = true;
        now.shares = {.accepted = 87, .rejected = 13, .dropped = 5};
        return now;
    };
    const auto server =
        start_http({ListenAddress{}, {.max_time = Seconds{300}}, Seconds{0}}, {stats, nullptr, nullptr});
    const std::string page = elements_at(formatted("http://{}/", server->address().text()));
    expect_all(page, {"<title>20.25 MH/s", ">10.5 MH/s<", ">72 °C<", ">wallet.rig1<",
                      R"(id="curve" d="M72.0,)", R"(&lt;b id="odd"&gt;a;KHS=9|\&lt;/b&gt;)", ">attic</h1>",
                      "at difficulty 65,536<", ">3 min 15 s<", ">8 days 19 h<", "the last 13 s ago",
                      ">1,234.5<", ">131,088,384<", R"("badge bad">down<)", R"("bad">13% of answers<)",
                      R"("badge warn">needs a look<)", ">13</span> / 5<", ">its job has been replaced<"});
    EXPECT_FALSE(contains(page, R"(<b id="odd">)"));
}

TEST_F(Page, KeepsTheBestShareAfterAFailover) {
    Stats stats = sample_stats();
    stats.pools[0].status.active = stats.pools[0].status.connected = false;
    stats.pools[1].status.active = stats.pools[1].status.connected = true;
    stats.pools[1].best_share_on_pool_scale = 7;
    stats.active_pool = 1;
    const std::string page = elements_of(stats);
    expect_all(page, {"Best share</dt><dd>131,088,384<", R"("badge dim">standby<)"});
    EXPECT_FALSE(contains(page, ">31 ms<")) << "the ping of a pool that was left is no longer known";
}

TEST_F(Page, MarksOldFiguresAndKeepsTheirProblem) {
    Stats stats = sample_stats();
    stats.pools[0].status.problem = "the wallet is locked";
    for (const char* later :
         {"new Promise(() => {})", "Promise.reject()", "Response.json({error: 'bad gateway'}, {status: 502})",
          "Response.json({error: 'log in'})"}) {
        SCOPED_TRACE(later);
        expect_all(elements_after(stats, later),
                   {R"(<body class="outdated">)", R"("badge bad">unreachable<)", "has not answered since ",
                    ">the wallet is locked<", ">19.75 MH/s<"});
    }
}

TEST_F(Page, KeepsSelectedTextWhileRowsArriveAboveIt) {
    const std::string page = elements_after(sample_search(), R"((() => {
        if (requests === 2) getSelection().selectAllChildren(document.querySelector("code").parentNode);
        document.querySelector("footer").textContent = `selected [${getSelection().toString().trim()}]`;
        status.search.results.unshift(`0xfresh${++status.search.found}`);
        return Response.json(status);
    })())");
    expect_all(page, {">0xfresh5<", formatted("selected [{}]", kSampleAddress)});
}

TEST_F(Page, SpeaksOfNodesAndBlocksInSoloMining) {
    const std::string page = elements_of(sample_solo_stats());
    expect_all(page,
               {">Nodes<", ">Blocks accepted<", ">Latest blocks<", ">9 days<", R"("badge good">mining<)"});
    expect_no_word_of_pools(page);
}

TEST_F(Page, ShowsASearch) {
    const std::string page = elements_of(sample_search());
    expect_all(page, {"create2 search<", ">starts with c0ffee<", ">5.243 trillion<", ">3 min 20 s<", ">63%<",
                      kSampleAddress, R"("badge good">searching<)"});
    expect_no_word_of_pools(page);
}

TEST_F(Page, AFinishedSearchStaysFinishedWhenTheServerIsGone) {
    Stats stats = sample_search();
    stats.ending = Ending::finished;
    const std::string page = elements_after(stats, "Promise.reject()");
    expect_all(page, {R"("badge good">finished<)", ", with 1 result.<", kSampleAddress});
    EXPECT_FALSE(contains(page, "outdated"));
}

TEST_F(Page, ABenchmarkSaysThatItIsOne) {
    const std::string page = elements_of(sample_benchmark());
    expect_all(page, {"This is a benchmark", R"("badge good">benchmarking<)", "Hits verified</dt><dd>124<"});
    expect_no_word_of_pools(page);
}

}  // namespace
}  // namespace ccminer::test
