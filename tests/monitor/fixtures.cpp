#include "tests/monitor/fixtures.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cmath>
#include <thread>

#include "util/format.h"

namespace ccminer::test {
namespace {

constexpr std::int64_t kSampleTime = 1700000000;

DeviceStats sample_gpu(int index, const std::string& address, double rate, double celsius) {
    DeviceStats gpu;
    gpu.facts = {
        formatted("GPU #{}", index), "Test Card 80GB", index, address, 9, 0, 80ULL << 30, 1980, 2619};
    gpu.state = DeviceState::hashing;
    gpu.setup = {"A1056x4", 1, 131072, 16ULL << 30};
    gpu.sensors = {celsius, 500.0, 700.0, 55, 1755, 2600, 2, index, 0x10de, 0x2330, "123", "96.00", "580.65"};
    gpu.rate = rate;
    gpu.hashes = 36000000000;
    gpu.hits = 62;
    gpu.hardware_errors = index;
    gpu.faults = 2ULL * index;
    gpu.shares = {60, 1, 1, 0, 0};
    gpu.recent_tasks = {{7, kSampleTime, "4f", 2500000, 64, {0x100, 0x20000}, 1, rate}};
    return gpu;
}

PoolStats sample_pool() {
    PoolStats pool;
    pool.status.name = "main";
    pool.status.url = "stratum+tcp://pool.example:3333";
    pool.status.user = "wallet.rig1";
    pool.status.algorithm = "scrypt:1024";
    pool.status.active = pool.status.connected = true;
    pool.status.disconnects = 3;
    pool.status.connected_seconds = 3500;
    pool.status.extranonce2_size = 4;
    pool.status.network_rate = 2e9;
    pool.job = {"4f", 2500000, 65536, 1234.5, 1234.5 * 65536, 19.75e6 * 200, 19.75e6 * 9 * 86400};
    pool.rejects = {{"job not found", 2}, {std::string(kOddName), 2}};
    pool.drops = {{"its job has been replaced", 5}};
    pool.best_share_on_pool_scale = 2000.25 * 65536;
    pool.shares = {120, 2, 2, 5, 1};
    pool.best_share = 2000.25;
    pool.extranonce2 = {0x2a, 0, 0, 0};
    pool.round_trip = std::chrono::milliseconds(31);
    pool.seconds_since_share = 12.7;
    return pool;
}

}  // namespace

Stats sample_stats() {
    Stats stats;
    stats.rig_name = "attic";
    stats.algorithm = "scrypt";
    stats.pow = {HashFunction::scrypt, 1024};
    stats.unix_time = kSampleTime;
    stats.uptime_seconds = 3600.4;
    stats.has_work = true;
    stats.devices = {sample_gpu(0, "0000:3b:00.0", 10e6, 61), sample_gpu(1, "0000:af:00.0", 9.5e6, 72), {}};
    stats.devices[2].facts.label = "CPU";
    stats.devices[2].facts.name = "Test Processor";
    stats.devices[2].state = DeviceState::hashing;
    stats.devices[2].rate = 250e3;
    for (int i = 720; i > 0; --i) {
        stats.history.push_back(
            {kSampleTime - 5L * i, (i / 20 == 12 ? 10.2e6 : 19.75e6) + 1e5 * std::sin(i / 7.0)});
    }
    stats.pools = {sample_pool(), {}};
    stats.pools[1].status.name = stats.pools[1].status.user = stats.pools[1].status.last_error = kOddName;
    stats.shares = stats.pools[0].shares;
    stats.accepted_hashes = 7e10;
    stats.seconds_since_accepted = 12.7;
    stats.recent_shares = {
        {kSampleTime - 13, "GPU #1", 0, 2000.25, true, {}},
        {kSampleTime - 40, "GPU #0", 0, 0.0031, false, {Verdict::Outcome::stale, std::string(kOddName), {}}}};
    return stats;
}

Stats sample_solo_stats() {
    Stats stats = sample_stats();
    stats.pools.resize(1);
    PoolStats& node = stats.pools[0];
    node.status.url = "http://127.0.0.1:9332";
    node.status.user.clear();
    node.job->is_solo = true;
    node.job->hashes_per_share = node.job->hashes_per_block;
    node.rejects.clear();
    stats.shares = node.shares = {.accepted = 2, .dropped = 5, .blocks = 2};
    return stats;
}

Stats sample_benchmark() {
    const Stats mining = sample_stats();
    Stats stats;
    stats.activity = Activity::benchmark;
    stats.unix_time = kSampleTime;
    stats.devices = mining.devices;
    stats.history = mining.history;
    return stats;
}

Stats sample_search() {
    Stats stats = sample_benchmark();
    stats.activity = Activity::search;
    stats.search = {.command = "create2",
                    .goal = "starts with c0ffee",
                    .tries = 5242880000000,
                    .expected_seconds = 200,
                    .chance_so_far = 0.632,
                    .found = 1,
                    .recent_results = {std::string(kSampleAddress)}};
    return stats;
}

LocalClient::LocalClient(const ListenAddress& server)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const timeval patience{60, 0};
    setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const sockaddr_in address{AF_INET, htons(server.port), {htonl(INADDR_LOOPBACK)}, {}};
    if (connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        throw std::runtime_error("cannot connect");
    }
}

bool LocalClient::say(std::string_view text) const {
    return send(socket_.get(), text.data(), text.size(), MSG_NOSIGNAL) >= 0;
}

std::string LocalClient::hear_out() const {
    std::string text;
    std::array<char, 4096> buffer{};
    ssize_t size = 0;
    while ((size = recv(socket_.get(), buffer.data(), buffer.size(), 0)) > 0)
        text.append(buffer.data(), size);
    if (size < 0 && errno == EAGAIN) throw std::runtime_error("the server does not close");
    return text;
}

std::string ask(const Listener& listener, std::string_view request) {
    const LocalClient client(listener.address());
    client.say(request);
    return client.hear_out();
}

void expect_bounded(const Listener& listener, std::string_view request, std::string_view part_of_reply) {
    std::vector<LocalClient> idlers;
    while (idlers.size() < kTightLimits.max_clients + 2) idlers.emplace_back(listener.address());
    EXPECT_TRUE(contains(ask(listener, request), part_of_reply));

    const LocalClient trickler(listener.address());
    std::size_t bytes = 0;
    for (trickler.say("GET / HTTP/1.1"); trickler.say("1") && bytes < kTightLimits.max_bytes / 2; ++bytes) {
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    EXPECT_LT(bytes, kTightLimits.max_bytes / 2);
    for (const LocalClient& idler : idlers) EXPECT_EQ(idler.hear_out(), "");
}

ShellResult run_shell(const std::string& command) {
    FILE* pipe = popen(command.c_str(), "r");  // NOLINT(cert-env33-c): the tests' own commands
    if (pipe == nullptr) throw std::runtime_error("cannot run " + command);
    ShellResult result;
    for (int c = fgetc(pipe); c != EOF; c = fgetc(pipe)) result.output += static_cast<char>(c);
    const int status = pclose(pipe);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return result;
}

bool is_installed(const std::string& program) {
    return run_shell("command -v " + program).status == 0;
}

}  // namespace ccminer::test
