#include "search/address.h"

#include <algorithm>
#include <cctype>

#include "keccak/reference.h"
#include "util/error.h"
#include "util/pasted_hex.h"
#include "util/text.h"

namespace ccminer {

EthAddress address_in(const Hash256& digest) {
    EthAddress address;
    std::copy_n(&digest[kAddressInDigest], address.size(), address.begin());
    return address;
}

// A letter is a capital where the Keccak-256 of the lower-case text has a digit of 8 or more.
std::string eip55_text(const EthAddress& address) {
    std::string digits = to_hex(address);
    const std::string checksum = to_hex(keccak256(Bytes(digits.begin(), digits.end())));
    for (std::size_t i = 0; i < digits.size(); ++i) {
        if (checksum[i] >= '8') digits[i] = static_cast<char>(std::toupper(digits[i]));
    }
    return "0x" + digits;
}

EthAddress read_eth_address(std::string_view pasted) {
    // Two dots or more stand for digits that were left out.
    if (pasted.find('.') != pasted.npos && pasted.find("..") == pasted.npos) {
        throw UsageError(
            "this looks like an ENS name, and the program connects to no chain; give the address, which "
            "cast resolve-name prints");
    }
    const EthAddress address = read_hex_array<sizeof(EthAddress)>(pasted, "an address");
    const std::string digits = cased_hex_digits(pasted);
    const bool is_mixed = digits.find_first_of("abcdef") != std::string::npos &&
                          digits.find_first_of("ABCDEF") != std::string::npos;
    if (is_mixed && "0x" + digits != eip55_text(address)) {
        throw UsageError(
            "the address fails its EIP-55 checksum, so a digit is probably mistyped; copy it again, "
            "or give it in lower case if you are sure of it");
    }
    return address;
}

std::string cased_hex_digits(std::string_view pasted) {
    std::string digits = hex_digits(pasted);
    // Nothing that hex_digits() skips holds one of these letters, so they pair up in order.
    std::size_t next = 0;
    for (char& digit : digits) {
        if (digit < 'a') continue;
        next = pasted.find_first_of("abcdefABCDEF", next);
        digit = pasted[next++];
    }
    return digits;
}

}  // namespace ccminer
