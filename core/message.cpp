#include "core/message.h"

#include <algorithm>

#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

void check_link(const ChainLink& link) {
    const std::size_t room = std::min(link.bytes.size(), ChainLink::kDigestRoom);
    if (link.bytes.size() > Message::kMaxSize || link.digest_from >= sizeof(Hash256) ||
        link.digest_at > room || link.digest_size() > room - link.digest_at) {
        throw UsageError(formatted("a chained message has at most {} bytes, with the digest in its first {}",
                                   Message::kMaxSize, ChainLink::kDigestRoom));
    }
}

}  // namespace

Bytes ChainLink::with_digest(const Hash256& digest) const {
    Bytes whole = bytes;
    std::copy_n(&digest[digest_from], digest_size(), &whole[digest_at]);
    return whole;
}

Message::Message(const Header& header)
    : Message(Bytes(header.bytes().begin(), header.bytes().end()), header.layout().nonce_at()) {}

Message::Message(Bytes bytes, std::size_t nonce_at, std::size_t nonce_size, std::vector<ChainLink> chain)
    : bytes_(std::move(bytes)), nonce_at_(nonce_at), nonce_size_(nonce_size), chain_(std::move(chain)) {
    if (size() > kMaxSize)
        throw UsageError(formatted("a message has at most {} bytes, not {}", kMaxSize, size()));
    if (nonce_size < 1 || nonce_size > 4 || nonce_at > size() || nonce_size > size() - nonce_at ||
        nonce_at % kBlockSize + nonce_size > kBlockSize) {
        throw UsageError(
            formatted("a nonce is 1 to 4 bytes within one {}-byte block of its message, not {} at {} of {}",
                      kBlockSize, nonce_size, nonce_at, size()));
    }
    std::ranges::for_each(chain_, check_link);
}

std::uint32_t Message::nonce() const {
    return static_cast<std::uint32_t>(load_le(bytes().subspan(nonce_at_, nonce_size_)));
}

Message Message::with_nonce(std::uint32_t nonce) const {
    Message copy = *this;
    store_le(std::span(copy.bytes_).subspan(nonce_at_, nonce_size_), nonce);
    return copy;
}

bool Message::is_header() const {
    const auto matches = [&](HeaderLayout layout) {
        return layout.size() == size() && layout.nonce_at() == nonce_at_;
    };
    return nonce_size_ == 4 && chain_.empty() && std::ranges::any_of(kHeaderLayouts, matches);
}

Header Message::header() const {
    if (!is_header())
        throw UsageError("this function hashes only block headers; use Keccak for other messages");
    return Header(bytes_);
}

}  // namespace ccminer
