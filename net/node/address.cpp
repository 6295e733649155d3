#include "net/node/address.h"

#include <algorithm>
#include <cctype>
#include <tuple>

#include "net/header_recipe.h"
#include "sha256/reference.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::size_t kMaxAddressCharacters = 128;
constexpr std::size_t kBase58Bytes = 25;  // version, 20 of hash, 4 of checksum

UsageError address_refusal(std::string_view cause) {
    return UsageError(formatted("cannot pay the address given to --coinbase-addr: {}", cause));
}

template <class T>
bool is_among(const T& item, std::initializer_list<T> list) {
    return std::ranges::find(list, item) != list.end();
}

std::optional<Bytes> from_base58(std::string_view text) {
    constexpr std::string_view kDigits = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
    Bytes number;  // least significant first
    for (const char c : text) {
        std::size_t carry = kDigits.find(c);
        if (carry == std::string_view::npos) return std::nullopt;
        for (std::uint8_t& byte : number) {
            carry += std::size_t{byte} * 58;
            byte = static_cast<std::uint8_t>(carry);
            carry >>= 8;
        }
        if (carry != 0) number.push_back(static_cast<std::uint8_t>(carry));
    }
    number.resize(number.size() + std::min(text.find_first_not_of('1'), text.size()));
    std::ranges::reverse(number);
    return number;
}

/// Returns the P2SH or P2PKH script for the bytes of a Base58 address.
Bytes hash_script(ByteView decoded, bool is_script_hash) {
    Bytes script = is_script_hash ? Bytes{0xa9, 0x14} : Bytes{0x76, 0xa9, 0x14};
    append_bytes(script, decoded.subspan(1, 20));
    append_bytes(script, is_script_hash ? Bytes{0x87} : Bytes{0x88, 0xac});
    return script;
}

bool has_usual_checksum(ByteView decoded) {
    return decoded.size() > 4 &&
           std::ranges::equal(decoded.last(4), ByteView(sha256d(decoded.first(decoded.size() - 4))).first(4));
}

/// Recognises two formats. The wallet import format (WIF) has a version, 32 bytes, perhaps a flag, and a
/// checksum. If the checksum is wrong or is another chain's, a version of 128 or more still gives the key
/// away. An extended private key of BIP 32 has 82 bytes, with a zero byte before the key.
bool is_private_key(std::string_view word) {
    const Bytes decoded = word.size() > kMaxAddressCharacters ? Bytes() : from_base58(word).value_or(Bytes());
    if (decoded.size() == 82) return decoded[45] == 0;
    const bool has_its_shape = decoded.size() == 37 || decoded.size() == 38;
    return has_its_shape && (decoded[0] >= 128 || has_usual_checksum(decoded));
}

/// Judges a Base58 address by its version byte. Returns true for the hash of a script, false for the hash of
/// a key, and std::nullopt if the version is unknown or the address may be mistyped.
std::optional<bool> is_script_by_version(ByteView decoded, const Chain& chain, bool node_says_valid,
                                         bool is_litecoin) {
    const std::uint8_t version = decoded[0];
    if (!node_says_valid && !has_usual_checksum(decoded)) return std::nullopt;
    if (const auto& own = chain.address_versions; own && is_among(version, {own->key_hash, own->script_hash}))
        return version == own->script_hash;
    // These are the versions for keys on Litecoin, on the testnets and on Bitcoin.
    if (is_among<int>(version, {48, 111, 0})) return false;
    // 5 and 196 are Bitcoin's versions for scripts. Litecoin has added 50 and 58, but Megacoin and Myriadcoin
    // use those for keys.
    if (is_among<int>(version, {5, 196}) || (is_litecoin && is_among<int>(version, {50, 58}))) return true;
    return std::nullopt;
}

/// Returns the checksum polynomial of BIP 173. It is 1 for a valid bech32 address, and 0x2bc830a3 for a valid
/// bech32m address of BIP 350.
std::uint32_t bech32_residue(std::string_view prefix, ByteView digits) {
    constexpr std::array<std::uint32_t, 5> kGenerator{0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd,
                                                      0x2a1462b3};
    std::uint32_t residue = 1;
    const auto absorb = [&](std::uint32_t digit) {
        const std::uint32_t top = residue >> 25;
        residue = (residue & 0x1ffffff) << 5 ^ digit;
        for (std::size_t i = 0; i < kGenerator.size(); ++i) residue ^= (top >> i & 1) * kGenerator[i];
    };
    for (const char c : prefix) absorb(static_cast<std::uint8_t>(c) >> 5);
    absorb(0);
    for (const char c : prefix) absorb(c & 31);
    for (const std::uint8_t digit : digits) absorb(digit);
    return residue;
}

/// Joins five-bit digits into bytes. Returns std::nullopt unless the bits left over are at most four zeros.
std::optional<Bytes> regrouped(ByteView digits) {
    Bytes bytes;
    std::uint32_t pending = 0;
    int pending_bits = 0;
    for (const std::uint8_t digit : digits) {
        pending = pending << 5 | digit;
        pending_bits += 5;
        if (pending_bits < 8) continue;
        pending_bits -= 8;
        bytes.push_back(static_cast<std::uint8_t>(pending >> pending_bits));
        pending &= (1U << pending_bits) - 1;
    }
    if (pending_bits >= 5 || pending != 0) return std::nullopt;
    return bytes;
}

/// Returns the script for a bech32 address of Litecoin or Bitcoin, or std::nullopt for a valid one of another
/// chain. Throws UsageError for an invalid one.
std::optional<Bytes> bech32_script(std::string_view address) {
    constexpr std::string_view kDigits = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
    constexpr std::size_t kChecksumDigits = 6;
    const std::string text = to_lower(address);
    const std::size_t separator = text.rfind('1');
    const bool is_mixed_case =
        text != address && std::ranges::any_of(address, [](char c) { return c >= 'a'; });
    if (separator == std::string::npos || text.size() - separator < kChecksumDigits + 2 || is_mixed_case ||
        text.find_first_not_of(kDigits, separator + 1) != std::string::npos) {
        throw address_refusal("it is neither a Base58 nor a bech32 address");
    }
    const std::string_view prefix = std::string_view(text).substr(0, separator);
    Bytes digits;
    for (const char c : text.substr(separator + 1))
        digits.push_back(static_cast<std::uint8_t>(kDigits.find(c)));

    const std::uint8_t version = digits[0];
    if (bech32_residue(prefix, digits) != (version == 0 ? 1 : 0x2bc830a3)) {
        throw address_refusal("its checksum is wrong, so it is probably mistyped");
    }
    const Bytes program =
        regrouped(ByteView(digits).subspan(1, digits.size() - 1 - kChecksumDigits)).value_or(Bytes());
    if (version > 1 || (program.size() != 32 && (version != 0 || program.size() != 20))) {
        throw address_refusal("no such witness program is in use, so anyone could spend the reward");
    }
    if (!is_among<std::string_view>(prefix, {"ltc", "tltc", "rltc", "bc", "tb", "bcrt"})) return std::nullopt;
    Bytes script{static_cast<std::uint8_t>(version == 0 ? 0 : 0x51),
                 static_cast<std::uint8_t>(program.size())};
    append_bytes(script, program);
    return script;
}

/// What can be read from an address without its node.
struct AddressReading {
    Bytes base58;                           ///< its bytes, if it is in Base58
    std::optional<Bytes> witness_script{};  ///< if it is a bech32 address of Litecoin or Bitcoin
};

AddressReading read_coin_address(std::string_view address, const Algorithm& algorithm) {
    refuse_private_key(address, "--coinbase-addr");
    const std::string start = to_lower(address.substr(0, 8));
    if (start.starts_with("ltcmweb1") || start.starts_with("tmweb1")) {
        throw address_refusal("a coinbase cannot pay an MWEB address; use a bech32 or legacy one");
    }
    if (address.size() > kMaxAddressCharacters) throw address_refusal("it is too long");
    const Bytes decoded = from_base58(address).value_or(Bytes());
    if (has_usual_checksum(decoded)) return {decoded};
    if (decoded.size() == kBase58Bytes) {
        // The Keccak and BLAKE chains make the checksum with their own hash.
        if (!Pow{algorithm.facts().function}.is_scrypt()) return {decoded};
        throw address_refusal("its checksum is wrong, so it is probably mistyped");
    }
    AddressReading reading{{}, bech32_script(address)};
    if (!algorithm.chain().has_segwit)
        throw address_refusal("this chain could not spend from a bech32 address; use a legacy one");
    return reading;
}

}  // namespace

void refuse_private_key(std::string_view text, std::string_view option) {
    std::string words(text);
    std::ranges::replace_if(
        words, [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
    if (std::ranges::none_of(split(words, ' '), is_private_key)) return;
    throw UsageError(formatted(
        "{} was given a private key, which must stay secret; give the address that belongs to it", option));
}

void check_address(std::string_view address, const Algorithm& algorithm) {
    std::ignore = read_coin_address(address, algorithm);
}

UsageError address_not_payable(std::string_view cause) {
    return UsageError(
        formatted("{}, so the reward would go to its own wallet and not to --coinbase-addr; if you want "
                  "that, leave the address out, or for a backup give --coinbase-addr \"\" after its -o",
                  cause));
}

Bytes payout_script(std::string_view address, const Algorithm& algorithm, const json::Value& validation,
                    bool is_litecoin) {
    if (validation["isvalid"] == false)
        throw address_refusal("the node says that it is no address of this chain");
    const auto [base58, witness_script] = read_coin_address(address, algorithm);
    Bytes script = from_hex(validation["scriptPubKey"].as_string().value_or("")).value_or(Bytes());
    if (!script.empty()) return script;
    if (witness_script) return *witness_script;

    // Older nodes give no script. They say whether the address is a script's, but the oldest do so only for
    // the addresses of their own wallet.
    if (base58.size() == kBase58Bytes) {
        std::optional<bool> is_script = validation["isscript"].as_bool();
        if (!is_script)
            is_script =
                is_script_by_version(base58, algorithm.chain(), validation["isvalid"] == true, is_litecoin);
        if (is_script) return hash_script(base58, *is_script);
    }
    throw address_refusal(
        "its kind is unknown, and the node's validateaddress does not explain it; use an address of the "
        "node's own wallet");
}

}  // namespace ccminer
