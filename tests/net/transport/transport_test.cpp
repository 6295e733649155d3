// TLS, proxies and IPv6, through relays in front of the loopback pool.
#include <netinet/in.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <poll.h>

#include <csignal>

#include "tests/net/pool_driver.h"
#include "tests/support/mock_node.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// Passes bytes between the client, perhaps through TLS, and a server on loopback, until either hangs up.
void relay(Peer& client, SSL* tls, std::uint16_t server_port) {
    Peer server(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address{AF_INET, htons(server_port), {htonl(INADDR_LOOPBACK)}, {}};
    if (connect(server.socket(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) return;
    std::array<pollfd, 2> ends{{{client.socket(), POLLIN, 0}, {server.socket(), POLLIN, 0}}};
    std::array<char, 16384> bytes{};
    while (poll(ends.data(), ends.size(), -1) > 0) {
        const bool is_upward = ends[0].revents != 0;
        const ssize_t count = is_upward && tls != nullptr
                                  ? SSL_read(tls, bytes.data(), bytes.size())
                                  : read(ends[is_upward ? 0 : 1].fd, bytes.data(), bytes.size());
        if (count <= 0) return;
        if (!is_upward && tls != nullptr) {
            SSL_write(tls, bytes.data(), static_cast<int>(count));
        } else {
            (is_upward ? server : client).send({bytes.data(), static_cast<std::size_t>(count)});
        }
    }
}

/// TLS in front of a server, with a fresh self-signed certificate for "localhost".
class TlsFront {
public:
    explicit TlsFront(std::uint16_t server_port)
        : context_(SSL_CTX_new(TLS_server_method()), SSL_CTX_free),
          certificate_file_(make_certificate()),
          server_([this, server_port](Peer& peer) {
              const Owned<SSL> tls(SSL_new(context_.get()), SSL_free);
              SSL_set_fd(tls.get(), peer.socket());
              if (SSL_accept(tls.get()) == 1) relay(peer, tls.get(), server_port);
          }) {
        std::signal(SIGPIPE, SIG_IGN);
    }

    [[nodiscard]] std::string url(std::string_view start) const {
        return formatted("{}:{}", start, server_.port());
    }
    [[nodiscard]] const std::string& certificate_file() const { return certificate_file_; }

private:
    std::string make_certificate() {
        const Owned<EVP_PKEY> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
        const Owned<X509> certificate(X509_new(), X509_free);
        X509* raw = certificate.get();
        X509_gmtime_adj(X509_getm_notBefore(raw), -3600);
        X509_gmtime_adj(X509_getm_notAfter(raw), 3600);
        const auto* host = reinterpret_cast<const unsigned char*>("localhost");
        X509_NAME_add_entry_by_txt(X509_get_subject_name(raw), "CN", MBSTRING_ASC, host, -1, -1, 0);
        X509_set_issuer_name(raw, X509_get_subject_name(raw));
        X509_set_pubkey(raw, key.get());
        X509_sign(raw, key.get(), EVP_sha256());
        SSL_CTX_use_certificate(context_.get(), raw);
        SSL_CTX_use_PrivateKey(context_.get(), key.get());
        std::string path = folder_.path("certificate.pem");
        PEM_write_bio_X509(Owned<BIO>(BIO_new_file(path.c_str(), "w"), BIO_free_all).get(), raw);
        return path;
    }

    ScratchFolder folder_;
    Owned<SSL_CTX> context_;
    std::string certificate_file_;
    LoopbackServer server_;
};

/// Each greeting returns what the client asked for. The proxies then lead to the test's pool regardless.
std::string greet_as_http_proxy(Peer& peer) {
    std::string request;
    for (std::string line; !(line = peer.read_line().value_or("")).empty();) request += line + '\n';
    peer.send("HTTP/1.1 200 Connected\r\n\r\n");
    return request;
}

std::string greet_as_socks5(Peer& peer) {
    using namespace std::string_literals;
    const auto sized = [&](std::size_t skipped) {
        return peer.read(static_cast<std::uint8_t>(peer.read(skipped + 1).value_or("0").back())).value_or("");
    };
    sized(1);
    peer.send("\x05\x02");  // user and password, please
    std::string request = sized(1) + ':';
    request += sized(0) + '@';
    peer.send("\x01\0"s);
    request += sized(4);
    peer.read(2);
    peer.send("\x05\0\0\x01\0\0\0\0\0\0"s);
    return request;
}

std::string greet_as_socks4(Peer& peer) {
    const std::string request = peer.read(9).value_or("");
    peer.send(std::string("\0\x5a\0\0\0\0\0\0", 8));
    return to_hex(Bytes(request.begin(), request.end()));
}

Outcome first_share_at(const std::string& url, const NetworkSettings& network) {
    PoolDriver driver({settings_for(url)}, network);
    return driver.mine(driver.next_job()).outcome;
}

TEST(Transport, ChecksCertificatesUnlessToldOtherwise) {
    const LoopbackPool pool(easy_pool());
    const TlsFront front(pool.port());
    const TlsFront stranger(pool.port());
    NetworkSettings network = one_try();
    const auto failure_at = [&](const std::string& url) {
        return PoolDriver({settings_for(url)}, network).failure();
    };
    EXPECT_TRUE(contains(failure_at(front.url("stratum+ssl://localhost")), "--cert"));

    network.certificate_file = front.certificate_file();
    EXPECT_TRUE(contains(failure_at(front.url("stratum+ssl://127.0.0.1")), "127.0.0.1'"));
    EXPECT_TRUE(contains(failure_at(stranger.url("stratum+ssl://localhost")), "certificate"));
    EXPECT_TRUE(pool.received("mining.subscribe").empty());
    EXPECT_EQ(first_share_at(front.url("stratum+tls://localhost"), network), Outcome::accepted);

    network.check_certificate = false;
    EXPECT_EQ(first_share_at(stranger.url("stratum+ssl://127.0.0.1"), network), Outcome::accepted);
}

TEST(Transport, CarriesLongLinesBothWaysThroughTls) {
    LoopbackPool pool(easy_pool());
    const TlsFront front(pool.port());
    NetworkSettings network = one_try();
    network.certificate_file = front.certificate_file();
    PoolDriver driver({settings_for(front.url("stratum+ssl://localhost"))}, network);
    driver.next_job();
    const std::string id(300'000, 'i');
    pool.send_text(notification_line("mining.ping", json::array(), id));
    driver.await([&] { return !pool.received("").empty(); });
    EXPECT_TRUE(pool.received("").at(0)["id"] == id);
}

TEST(Transport, ReachesANodeOverHttps) {
    NodeOptions options;
    options.speaks_getwork = true;
    const MockNode node(options);
    const TlsFront front(node.port());
    NetworkSettings network = one_try();
    network.certificate_file = front.certificate_file();
    EXPECT_EQ(first_share_at(front.url("https://localhost"), network), Outcome::accepted);
}

TEST(Transport, GivesUpAStalledTlsHandshake) {
    const LoopbackServer mute([](Peer& peer) { peer.stall(); });
    EXPECT_TRUE(contains(
        PoolDriver({settings_for("stratum+ssl://" + mute.authority())}, one_try(200ms)).failure(), "time"));
}

TEST(Transport, GoesThroughEachKindOfProxy) {
    const LoopbackPool pool(easy_pool());
    struct Case {
        std::string start;
        std::string (*greet)(Peer&);
        std::string host;
        std::string request;
    };
    const std::vector<Case> cases{
        {"", greet_as_http_proxy, "localhost", formatted("CONNECT localhost:{} ", pool.port())},
        {"http://c:one1@", greet_as_http_proxy, "localhost", "Proxy-Authorization: Basic YzpvbmUx"},
        {"socks5h://me:p%40ss@", greet_as_socks5, "localhost", "me:p@ss@localhost"},
        {"socks4://", greet_as_socks4, "127.0.0.1", formatted("0401{:04x}7f000001", pool.port())}};
    for (const Case& row : cases) {
        const LoopbackServer proxy([&](Peer& peer) {
            EXPECT_TRUE(contains(row.greet(peer), row.request));
            relay(peer, nullptr, pool.port());
        });
        NetworkSettings network = one_try();
        network.proxy = row.start + proxy.authority();
        EXPECT_EQ(first_share_at(formatted("stratum+tcp://{}:{}", row.host, pool.port()), network),
                  Outcome::accepted);
        EXPECT_EQ(proxy.connections(), 1);
    }
}

TEST(Transport, UsesAProxyFromTheEnvironmentForAllButLoopback) {
    const LoopbackPool pool(easy_pool());
    const LoopbackServer proxy([&](Peer& peer) {
        EXPECT_EQ(greet_as_socks5(peer), "me:x@pool.invalid");
        relay(peer, nullptr, pool.port());
    });
    NetworkSettings network = one_try();
    network.proxy = "socks5h://me:x@" + proxy.authority();
    network.proxy_exceptions = "other.invalid";
    for (const char* host : {"pool.invalid", "127.0.0.1", "localhost"})
        EXPECT_EQ(first_share_at(formatted("stratum+tcp://{}:{}", host, pool.port()), network),
                  Outcome::accepted);
    EXPECT_EQ(proxy.connections(), 1);
}

TEST(Transport, TrustsAnHttpsProxyAsItWouldAPool) {
    const LoopbackPool pool(easy_pool());
    const LoopbackServer proxy([&](Peer& peer) {
        greet_as_http_proxy(peer);
        relay(peer, nullptr, pool.port());
    });
    const TlsFront front(proxy.port());
    NetworkSettings network = one_try();
    network.proxy = front.url("https://localhost");
    EXPECT_TRUE(contains(PoolDriver(pool, network).failure(), "--cert"));
    network.check_certificate = false;
    EXPECT_EQ(first_share_at(pool.url(), network), Outcome::accepted);
    network.check_certificate = true;
    network.certificate_file = front.certificate_file();
    EXPECT_EQ(first_share_at(pool.url(), network), Outcome::accepted);
}

TEST(Transport, ReachesAPoolOverIpv6) {
    PoolOptions options = easy_pool();
    options.ipv6 = true;
    std::optional<LoopbackPool> pool;
    try {
        pool.emplace(options);
    } catch (const std::system_error&) {
        GTEST_SKIP() << "this machine has no IPv6 loopback";
    }
    EXPECT_EQ(first_share_at(pool->url(), one_try()), Outcome::accepted);
}

}  // namespace
}  // namespace ccminer::test
