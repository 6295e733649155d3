#include "monitor/ip_address.h"

#include <arpa/inet.h>

#include <cstring>

namespace ccminer {

std::optional<IpAddress> IpAddress::parse(std::string_view text) {
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    const std::string terminated(text == "localhost" ? "127.0.0.1" : text);
    IpAddress address;
    if (inet_pton(AF_INET, terminated.c_str(), address.bytes.data()) == 1)
        return from_v4(address.bytes.data());
    if (inet_pton(AF_INET6, terminated.c_str(), address.bytes.data()) == 1) return address;
    return std::nullopt;
}

IpAddress IpAddress::from_v4(const void* address) {
    IpAddress mapped;
    mapped.bytes[10] = mapped.bytes[11] = 0xff;
    std::memcpy(&mapped.bytes[12], address, 4);
    return mapped;
}

bool IpAddress::is_v4() const {
    return bytes == from_v4(&bytes[12]).bytes;
}

bool IpAddress::is_loopback() const {
    return is_v4() ? bytes[12] == 127 : std::memcmp(bytes.data(), &in6addr_loopback, bytes.size()) == 0;
}

bool IpAddress::has_same_prefix(const IpAddress& other, unsigned bits) const {
    for (unsigned bit = 0; bit < bits; ++bit) {
        if (((bytes.at(bit / 8) ^ other.bytes.at(bit / 8)) & (0x80 >> bit % 8)) != 0) return false;
    }
    return true;
}

std::string IpAddress::text() const {
    std::array<char, INET6_ADDRSTRLEN> buffer{};
    inet_ntop(is_v4() ? AF_INET : AF_INET6, &bytes[is_v4() ? 12 : 0], buffer.data(), buffer.size());
    return buffer.data();
}

std::optional<IpAddress> address_in_authority(std::string_view authority) {
    if (std::optional<IpAddress> whole = IpAddress::parse(authority)) return whole;
    return IpAddress::parse(authority.substr(0, authority.rfind(':')));
}

}  // namespace ccminer
