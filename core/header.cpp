#include "core/header.h"

#include <algorithm>

#include "util/error.h"
#include "util/format.h"

namespace ccminer {

Header::Header(HeaderLayout layout, const HeaderFields& fields) : layout_(layout) {
    store_le32(bytes_.data(), fields.version);
    std::ranges::copy(fields.parent, &bytes_[HeaderLayout::kParentAt]);
    std::ranges::copy(fields.merkle_root, &bytes_[HeaderLayout::kMerkleRootAt]);
    store_le(std::span(bytes_).subspan(HeaderLayout::kTimeAt, layout.time_size), fields.time);
    store_le32(&bytes_[layout.bits_at()], fields.bits);
    store_le32(&bytes_[layout.nonce_at()], fields.nonce);
}

Header::Header(ByteView bytes) {
    const HeaderLayout* layout = std::ranges::find(kHeaderLayouts, bytes.size(), &HeaderLayout::size);
    if (layout == std::end(kHeaderLayouts))
        throw UsageError(formatted("a block header has 80 or 84 bytes, not {}", bytes.size()));
    layout_ = *layout;
    std::ranges::copy(bytes, bytes_.begin());
}

Header Header::parse(std::string_view hex) {
    if (hex.size() != 2 * kUsualSize && hex.size() != 2 * kLongSize) {
        throw UsageError(formatted("a block header is 160 or 168 hex digits, not {} characters", hex.size()));
    }
    const auto bytes = from_hex(hex);
    if (!bytes) {
        throw UsageError(formatted("character {} of the block header is not a hex digit",
                                   hex.find_first_not_of("0123456789abcdefABCDEF") + 1));
    }
    return Header(*bytes);
}

HeaderFields Header::fields() const {
    HeaderFields fields{.version = version(), .time = time(), .bits = bits(), .nonce = nonce()};
    std::copy_n(&bytes_[HeaderLayout::kParentAt], sizeof(Hash256), fields.parent.begin());
    std::copy_n(&bytes_[HeaderLayout::kMerkleRootAt], sizeof(Hash256), fields.merkle_root.begin());
    return fields;
}

std::uint64_t Header::time() const {
    return load_le(bytes().subspan(HeaderLayout::kTimeAt, layout_.time_size));
}

Header Header::with_nonce(std::uint32_t nonce) const {
    Header copy = *this;
    store_le32(&copy.bytes_[layout_.nonce_at()], nonce);
    return copy;
}

}  // namespace ccminer
