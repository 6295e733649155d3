// The 4068 protocol, and the sensors behind its fields.
#include <filesystem>
#include <thread>

#include "core/version.h"
#include "monitor/port4068/access_list.h"
#include "monitor/port4068/request.h"
#include "monitor/sensors/nvml.h"
#include "tests/monitor/fixtures.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer::test {
namespace {

using namespace std::string_literals;

class RigApi : public testing::Test, PoolControl {
protected:
    RigApi() { settings.address.port = 0; }

    [[nodiscard]] std::unique_ptr<Listener> start() {
        return start_rig_api(settings, {sample_stats, this, [this] { note("quit"); }});
    }

    [[nodiscard]] std::string steered() const {
        const std::lock_guard lock(mutex_);
        return steered_;
    }

    RigApiSettings settings;

private:
    [[nodiscard]] std::vector<PoolStatus> status() const override { return {}; }
    bool switch_to(std::optional<std::size_t> pool) override {
        note(pool ? std::to_string(*pool) : "next");
        return pool < 2U;
    }
    bool set_url(std::string_view url) override {
        note(url);
        return true;
    }
    void note(std::string_view what) {
        const std::lock_guard lock(mutex_);
        steered_ += formatted("{} ", what);
    }

    mutable std::mutex mutex_;
    std::string steered_;
};

TEST_F(RigApi, RepliesFieldForField) {
    const std::pair<std::string, std::string> exchanges[] = {
        {"summary", "NAME=ccminer;VER="s + kVersion +
                        ";API=1.9;ALGO=scrypt;GPUS=3;KHS=19750.00;SOLV=1;ACC=120;REJ=4;ACCMN=2.000;"
                        "DIFF=1234.500000;NETKHS=2000000;POOLS=2;WAIT=0;UPTIME=3600;TS=1700000000|"},
        {"threads",
         "GPU=0;BUS=59;CARD=Test Card 80GB;TEMP=61.0;POWER=500000;FAN=55;RPM=0;FREQ=1980;MEMFREQ=2619;"
         "GPUF=1755;MEMF=2600;KHS=10000.00;KHW=20.00000;PLIM=700000;ACC=62;REJ=0;HWF=0;I=17.0;THR=131072|"
         "GPU=1;BUS=175;CARD=Test Card 80GB;TEMP=72.0;POWER=500000;FAN=55;RPM=0;FREQ=1980;MEMFREQ=2619;"
         "GPUF=1755;MEMF=2600;KHS=9500.00;KHW=19.00000;PLIM=700000;ACC=62;REJ=1;HWF=2;I=17.0;THR=131072|"
         "GPU=-1;BUS=-1;CARD=Test Processor;TEMP=0.0;POWER=0;FAN=0;RPM=0;FREQ=0;MEMFREQ=0;"
         "GPUF=0;MEMF=0;KHS=250.00;KHW=0.00000;PLIM=0;ACC=0;REJ=0;HWF=0;I=0.0;THR=0|"},
        {"pool",
         "POOL=main;ALGO=scrypt;URL=stratum+tcp://pool.example:3333;USER=wallet.rig1;SOLV=1;ACC=120;REJ=4;"
         "STALE=2;H=2500000;JOB=4f;DIFF=65536.000000;BEST=2000.250000;N2SZ=4;N2=0x2a000000;PING=31;DISCO=3;"
         "WAIT=0;UPTIME=3500;LAST=12|"},
        {"pool|2|", "|"},
        {"histo|1|",
         "GPU=1;H=2500000;KHS=9500000.00;DIFF=64.000000;COUNT=131072;FOUND=1;ID=7;TS=1700000000|"},
        {"help",
         "summary\nthreads\npool\nhisto\nhwinfo\nmeminfo\nscanlog\nseturl\nswitchpool\nquit\nhelp\n|"},
    };
    const auto api = start();
    for (const auto& [request, reply] : exchanges) EXPECT_EQ(ask(*api, request + '\n'), reply + '\0');
    EXPECT_TRUE(
        contains(ask(*api, "hwinfo\n"),
                 "|GPU=1;BUS=175;CARD=Test Card 80GB;SM=900;MEM=81920;TEMP=72.0;FAN=55;RPM=0;FREQ=1980;"
                 "MEMFREQ=2619;GPUF=1755;MEMF=2600;PST=P2;POWER=500000;PLIM=700000;VID=10de;PID=2330;"
                 "NVML=1;NVAPI=-1;SN=123;BIOS=96.00|OS=linux "));
    EXPECT_TRUE(contains(ask(*api, "hwinfo\n"), ";NVDRIVER=580.65;CPUS="));
    EXPECT_TRUE(contains(ask(*api, "meminfo\n"), "STATS=2;HASHLOG=2;MEM="));
    EXPECT_TRUE(contains(ask(*api, "scanlog\n"), "JOB=4f;FROM=0x100;SCANTO=0x200ff;COUNT=0x20000;"));
    EXPECT_TRUE(contains(ask(*api, "pool|1|\n"), R"(POOL=<b id%3D"odd">a%3BKHS%3D9%7C\</b>;ALGO=;)"));
}

TEST_F(RigApi, TakesEveryOldWayOfAsking) {
    const auto api = start();
    const std::string reply = ask(*api, "pool|0|\n");
    for (const std::string& request : {"pool"s, "pool|0"s, "pool|0|"s, "pool\r\n"s, "pool\0"s,
                                       "GET /pool/0\n"s, "GET /pool HTTP/1.1\r\nHost: localhost\r\n\r\n"s}) {
        EXPECT_EQ(ask(*api, request), reply) << request;
    }
    const LocalClient hesitant(api->address());
    hesitant.say("po");
    std::this_thread::sleep_for(std::chrono::milliseconds(120));
    hesitant.say("ol\n");
    EXPECT_EQ(hesitant.hear_out(), reply);

    for (const std::string& request :
         {"nonsense"s, "\n"s, "\xff\xfe|\n"s, "pool|" + std::string(9000, '0')}) {
        EXPECT_EQ(ask(*api, request), "") << request.substr(0, 20);
    }
}

TEST_F(RigApi, AnswersAWebSocketOfThisMachineWithOneFrame) {
    const auto api = start();
    const std::string opening =
        "GET /pool/2 HTTP/1.1\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nOrigin: ";
    EXPECT_TRUE(contains(ask(*api, opening + "http://localhost:8000\r\n\r\n"),
                         "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n\r\n\x81\x01|"));
    EXPECT_EQ(ask(*api, opening + "https://site.example\r\n\r\n"), "");

    const RigRequest request = parse_rig_request(opening + "file://\r\n\r\n");
    EXPECT_TRUE(contains(frame_reply(request, std::string(300, 'x')), "\x81\x7e\x01\x2cx"));
    EXPECT_TRUE(contains(frame_reply(request, std::string(65536, 'x')), "\x81\x7f\0\0\0\0\0\x01\0\0x"s));
}

TEST_F(RigApi, SteersOnlyWithBothTheSwitchAndTheList) {
    for (const auto& [allow, control] :
         {std::pair{"", false}, {"W:127.0.0.1", false}, {"127.0.0.1,W:127/8", true}}) {
        settings.allow = allow;
        settings.control = control;
        const auto api = start();
        for (const char* request : {"quit\n", "switchpool|1|\n", "seturl|stratum+tcp://pool.example:1|\n"}) {
            EXPECT_EQ(ask(*api, request), "fail|\0"s) << allow;
        }
    }
    settings.allow = "W:127.0.0.1";
    const auto api = start();
    EXPECT_EQ(ask(*api, "GET /quit HTTP/1.1\r\n\r\n"), "fail|\0"s);
    EXPECT_EQ(ask(*api, "POST / HTTP/1.1\r\n\r\nquit\n"), "");
    EXPECT_EQ(ask(*api, "switchpool|one|\n"), "fail|\0"s);
    EXPECT_EQ(steered(), "");

    EXPECT_EQ(ask(*api, "switchpool|1|\n"), "ok|\0"s);
    EXPECT_EQ(ask(*api, "switchpool|5|\n"), "fail|\0"s);
    EXPECT_EQ(ask(*api, "seturl\n"), "ok|\0"s);
    EXPECT_EQ(ask(*api, "seturl|stratum+tcp://pool.example:1|\n"), "ok|\0"s);
    EXPECT_EQ(ask(*api, "quit\n"), "bye|\0"s);
    EXPECT_EQ(steered(), "1 5 next stratum+tcp://pool.example:1 quit ");
}

TEST_F(RigApi, ClosesOnAClientThatIsNotListed) {
    settings.allow = "192.0.2.0/24";
    EXPECT_EQ(ask(*start(), "summary\n"), "");
    settings.remote = true;
    EXPECT_TRUE(contains(ask(*start(), "summary\n"), "NAME=ccminer"));
}

TEST_F(RigApi, BoundsItsClients) {
    settings.limits = kTightLimits;
    expect_bounded(*start(), "summary\n", "NAME=ccminer");
}

TEST_F(RigApi, ABusyPortGivesWayUnlessItWasAskedFor) {
    const auto first = start();
    EXPECT_EQ(first->address().host, "127.0.0.1");
    settings.address = first->address();
    EXPECT_GT(start()->address().port, first->address().port);
    settings.address_given = true;
    EXPECT_THROW((void)start(), Error);
}

TEST_F(RigApi, TheExampleScriptReadsIt) {
    const auto api = start();
    const ShellResult result =
        run_shell(formatted("examples/rig-stats.sh 127.0.0.1 {}", api->address().port));
    EXPECT_EQ(
        result.output,
        R"({"khs":19750.00,"hs":[10000.00,9500.00,250.00],"hs_units":"khs","temp":[61.0,72.0,0.0],)"
        R"("fan":[55,55,0],"bus_numbers":[59,175,-1],"uptime":3600,"ar":[120,4],"algo":"scrypt","ver":")"s +
            kVersion + "\"}\n");

    settings.allow = "192.0.2.1";
    const auto closed = start();
    const ShellResult refused =
        run_shell(formatted("examples/rig-stats.sh 127.0.0.1 {} 2>&1", closed->address().port));
    EXPECT_EQ(refused.status, 1);
    EXPECT_TRUE(contains(refused.output, "No miner answers"));
}

TEST(AccessList, GivesEachClientTheCommandsOfItsFirstEntry) {
    RigApiSettings settings;
    settings.groups = "P:switchpool:*, s:Summary";
    settings.allow = "W:192.0.2.7, p:192.0.2/25, S:[2001:db8::]/32, a::1, W:::1";
    settings.control = true;
    const AccessList list(settings);
    const std::pair<const char*, std::size_t> clients[] = {
        {"192.0.2.7", 11},  {"::ffff:192.0.2.7", 11}, {"192.0.2.127", 9}, {"192.0.2.128", 0},
        {"2001:db8::5", 1}, {"2001:db9::5", 0},       {"a::1", 8},        {"::1", 11},
    };
    for (const auto& [client, count] : clients) {
        const AccessList::Commands* commands = list.commands_for(IpAddress::parse(client).value());
        EXPECT_EQ(commands != nullptr ? commands->size() : 0, count) << client;
    }
    EXPECT_FALSE(list.has_entry_for_everyone());
    settings.allow = "W:0/0";
    EXPECT_TRUE(AccessList(settings).has_entry_for_everyone());
}

TEST(AccessList, RefusesWhatItCannotRead) {
    for (const char* allow :
         {"rig.example", "192.0.2", "192.0.2.0/33", "192.0.2.0/", "0/0/0", "X:127.0.0.1", "W:"}) {
        RigApiSettings settings;
        settings.allow = allow;
        EXPECT_THROW(settings.check(), UsageError) << allow;
    }
    for (const char* groups : {"W:quit", "P:reboot", "summary", "P:pool,P:help"}) {
        RigApiSettings settings;
        settings.groups = groups;
        EXPECT_THROW(settings.check(), UsageError) << groups;
    }
    RigApiSettings nobody_steers;
    nobody_steers.control = nobody_steers.remote = true;
    EXPECT_THROW(nobody_steers.check(), UsageError);
}

TEST(ListenAddress, IsLoopbackUnlessItSaysOtherwise) {
    const std::pair<const char*, const char*> cases[] = {
        {"4070", "127.0.0.1:4070"}, {":4070", "127.0.0.1:4070"},  {"localhost:1", "127.0.0.1:1"},
        {"0.0.0.0", "0.0.0.0:80"},  {"[::1]:4070", "[::1]:4070"}, {"::", "[::]:80"},
    };
    for (const auto& [text, meaning] : cases) EXPECT_EQ(ListenAddress::parse(text, 80).text(), meaning);
    for (const char* text : {"", "65536", "rig.example:80", "127.0.0.1:", "127.0.0.1:-1", "1.2.3"}) {
        EXPECT_THROW((void)ListenAddress::parse(text, 80), UsageError) << text;
    }
}

std::string fake_nvml_path() {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename("fake-nvml.so");
}

TEST(Nvml, ReadsWhatTheCardTells) {
    const SensorReading reading = nvml_sensors("0000:3b:00.0", fake_nvml_path())();
    EXPECT_EQ(reading.celsius, 64);
    EXPECT_EQ(reading.watts, 512.5);
    EXPECT_EQ(reading.watts_limit, 700);
    EXPECT_EQ(reading.clock_mhz, 1980U);
    EXPECT_EQ(reading.memory_clock_mhz, 2619U);
    EXPECT_EQ(reading.performance_state, 0U);
    EXPECT_EQ(reading.nvml_index, 2U);
    EXPECT_EQ(
        formatted("{:x}:{:x} {} {}", reading.vendor_id, reading.product_id, reading.bios, reading.driver),
        "10de:2330 96.00.74.00.01 580.65.06");
    EXPECT_FALSE(reading.fan_percent);
    EXPECT_EQ(reading.serial, "");
}

TEST(Nvml, IsOptional) {
    EXPECT_FALSE(nvml_sensors("0000:3c:00.0", fake_nvml_path())().celsius);
    EXPECT_FALSE(nvml_sensors("0000:3b:00.0", fake_nvml_path() + ".absent")().celsius);
}

}  // namespace
}  // namespace ccminer::test
