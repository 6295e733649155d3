#include "search/query.h"

#include <algorithm>

#include "keccak/reference.h"
#include "pow/reference.h"
#include "search/init_code.h"
#include "search/salts.h"
#include "util/pasted_hex.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// The deterministic deployment proxy, which Foundry uses and most chains have.
constexpr std::string_view kDefaultDeployer = "4e59b44847b379578588920ca78fbf26c0b4956c";

/// Two whole numbers with a separator between them.
std::optional<std::pair<std::uint64_t, std::uint64_t>> parse_number_pair(std::string_view text,
                                                                         char separator) {
    const std::vector<std::string_view> parts = split(text, separator);
    const std::optional<std::uint64_t> first = parse_unsigned(trim(parts.front()));
    const std::optional<std::uint64_t> second = parse_unsigned(trim(parts.back()));
    if (parts.size() != 2 || !first || !second) return std::nullopt;
    return std::pair(*first, *second);
}

std::optional<std::uint64_t> parse_decimal_or_hex(std::string_view text) {
    const std::string number = to_lower(trim(text));
    return number.starts_with("0x") ? parse_unsigned(number.substr(2), 16) : parse_unsigned(number);
}

Hash256 read_32_bytes(std::string_view text) {
    Hash256 bytes;
    std::ranges::copy(read_hex(text, bytes.size(), "it"), bytes.begin());
    return bytes;
}

Bytes read_message_bytes(std::string_view text) {
    Bytes message = read_hex(text);
    if (message.size() > Message::kMaxSize) {
        throw UsageError(formatted("it has {} bytes; give at most {}", message.size(), Message::kMaxSize));
    }
    return message;
}

ByteRange read_nonce_field(std::string_view text, std::size_t message_size) {
    const auto numbers = parse_number_pair(text, ':');
    if (!numbers || numbers->second == 0) {
        throw UsageError(
            formatted("expected OFFSET:LENGTH in bytes, with a length above 0, such as 32:8, not '{}'",
                      printable(text, 80)));
    }
    const auto [at, size] = *numbers;
    if (at > message_size || size > message_size - at) {
        throw UsageError(
            formatted("{}:{} lies outside the message, which has {} bytes; count bytes from 0, "
                      "not hex digits, and give the message with room for the nonce",
                      at, size, message_size));
    }
    return {at, size};
}

Puzzle read_message_puzzle(const SearchQuery& query) {
    if (!query.message) throw UsageError("there is nothing to hash; give --message HEX");
    if (!query.nonce_bytes) throw UsageError("say which bytes may change, with --nonce-bytes OFFSET:LENGTH");
    Puzzle puzzle;
    if (query.sha3) puzzle.pow = {HashFunction::sha3_256};
    puzzle.message = read_option("--message", *query.message, read_message_bytes);
    puzzle.field = read_option("--nonce-bytes", *query.nonce_bytes, [&](std::string_view text) {
        return read_nonce_field(text, puzzle.message.size());
    });
    return puzzle;
}

Hash256 read_code_hash(const SearchQuery& query) {
    if (query.init_code.has_value() == query.init_code_hash.has_value()) {
        throw UsageError("the address depends on the code; give either --init-code or --init-code-hash");
    }
    if (query.init_code_hash) {
        if (query.constructor_args)
            throw UsageError("--init-code-hash must cover the arguments; leave out --constructor-args");
        return read_option("--init-code-hash", *query.init_code_hash, read_32_bytes);
    }
    const Bytes arguments = read_option("--constructor-args", query.constructor_args.value_or(""),
                                        [](std::string_view hex) { return read_hex(hex); });
    return keccak256(read_option("--init-code", *query.init_code,
                                 [&](std::string_view text) { return read_init_code(text, arguments); }));
}

std::uint64_t read_chain_id(std::string_view text) {
    if (const std::optional<std::uint64_t> id = parse_decimal_or_hex(text)) return *id;
    throw UsageError(formatted("expected the chain's number, such as 1, not '{}'", printable(text, 80)));
}

Deployment read_deployment(const SearchQuery& query) {
    const bool is_create3 = query.kind == SearchKind::create3;
    if (query.createx && query.deployer) throw UsageError("--createx is a deployer; leave out --deployer");
    if (query.chain_id && !query.createx) {
        throw UsageError("only CreateX binds a salt to a chain; add --createx, or leave out --chain-id");
    }
    if (is_create3 && !query.createx && !query.deployer) {
        throw UsageError("CREATE3 has no default factory; give --deployer ADDRESS, or --createx");
    }
    Deployment deployment;
    if (!query.createx) {
        const std::string deployer = query.deployer.value_or(std::string(kDefaultDeployer));
        deployment.deployer = read_option("--deployer", deployer, read_eth_address);
    }
    if (!is_create3) deployment.init_code_hash = read_code_hash(query);
    if (query.caller) deployment.caller = read_option("--caller", *query.caller, read_eth_address);
    if (query.chain_id) deployment.chain_id = read_option("--chain-id", *query.chain_id, read_chain_id);
    // Nobody sends from the zero address: to CreateX such a salt is one without a caller.
    if (query.createx && deployment.caller == EthAddress{}) deployment.caller.reset();
    return deployment;
}

}  // namespace

Puzzle read_puzzle(const SearchQuery& query) {
    if (query.kind == SearchKind::message) return read_message_puzzle(query);
    const Deployment deployment = read_deployment(query);
    if (!query.salt) return salt_puzzle(deployment);
    if (query.has_test()) {
        throw UsageError("--salt gives one address and searches for none; leave out either it or the test");
    }
    return read_option("--salt", *query.salt,
                       [&](std::string_view text) { return salt_puzzle(deployment, read_32_bytes(text)); });
}

Shard read_shard(std::string_view text) {
    const auto numbers = parse_number_pair(text, '/');
    if (!numbers || numbers->first < 1 || numbers->first > numbers->second || numbers->second > UINT32_MAX) {
        throw UsageError(
            formatted("expected I/N with I from 1 to N, such as 1/8, not '{}'", printable(text, 80)));
    }
    return {static_cast<std::uint32_t>(numbers->first), static_cast<std::uint32_t>(numbers->second)};
}

std::uint64_t read_seed(std::string_view text) {
    if (const std::optional<std::uint64_t> seed = parse_decimal_or_hex(text)) return *seed;
    const bool is_marked = to_lower(trim(text)).starts_with("0x");
    if (!is_marked && trim(text).size() != 2 * sizeof(Hash256)) {
        throw UsageError(
            formatted("expected a whole number, or hex after 0x, not '{}'", printable(text, 80)));
    }
    return load_le(ByteView(keccak256(read_hex(text))).first(8));
}

Hash256 digest_of(const Puzzle& puzzle) {
    return reference_hash(puzzle.pow, Message(puzzle.message, puzzle.field.at, 1, puzzle.chain));
}

}  // namespace ccminer
