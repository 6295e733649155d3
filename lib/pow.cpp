// The C API's proof of work.
#include <algorithm>

#include "lib/boundary.h"

namespace ccminer {
namespace {

Algorithm algorithm_named(const char* name) {
    return Algorithm::parse(non_null(name, "algorithm"));
}

Target target_for(const Header& header, const std::uint8_t* given) {
    if (given != nullptr) {
        Hash256 bytes;
        std::copy_n(given, bytes.size(), bytes.begin());
        return Target::from_digest(bytes);
    }
    if (const std::optional<Target> own = Target::from_bits(header.bits())) return *own;
    throw UsageError(formatted("the header's bits, {:08x}, are no valid target; give one", header.bits()));
}

void write_target(const Target& target, std::uint8_t* bytes) {
    non_null(bytes, "target");
    for (std::size_t i = 0; i < target.words.size(); ++i) store_le32(bytes + 4 * i, target.words[i]);
}

void check_range(const ccminer_nonce_range& range) {
    if (range.first > kNonceCount || range.count > kNonceCount - range.first) {
        throw UsageError(formatted("{} nonces from {} pass the last one; first + count must be at most 2^32",
                                   range.count, range.first));
    }
}

}  // namespace

extern "C" {
#pragma GCC visibility push(default)

ccminer_status ccminer_hash_headers(ccminer_context* context, const char* algorithm, const uint8_t* headers,
                                    size_t header_size, size_t count, uint8_t* digests) {
    return cancellable(context, [&](Context& state, const std::stop_token& stop) {
        const Algorithm parsed = algorithm_named(algorithm);
        check_array(headers, header_size, count, "headers");
        check_array(digests, sizeof(Hash256), count, "digests");
        std::vector<Header> slice;
        for (size_t i = 0; i < count; ++i) {
            slice.emplace_back(ByteView(headers + i * header_size, header_size));
            if (slice.size() < state.headers_per_slice() && i + 1 < count) continue;
            for (const Hash256& digest : state.hash(parsed, slice, stop))
                digests = std::copy(digest.begin(), digest.end(), digests);
            slice.clear();
        }
    });
}

ccminer_status ccminer_target_from_difficulty(ccminer_context* context, const char* algorithm,
                                              double difficulty, uint8_t* target) {
    return guarded(context, [&](const Context& /*state*/) {
        const double factor = algorithm_named(algorithm).facts().difficulty_factor;
        if (!(difficulty > 0))
            throw UsageError(formatted("`difficulty` must be positive, not {}", difficulty));
        write_target(Target::from_difficulty(difficulty, factor), target);
    });
}

ccminer_status ccminer_target_from_bits(ccminer_context* context, uint32_t bits, uint8_t* target) {
    return guarded(context, [&](const Context& /*state*/) {
        const std::optional<Target> valid = Target::from_bits(bits);
        if (!valid)
            throw UsageError(formatted("the bits {:08x} are no valid target; check their byte order", bits));
        write_target(*valid, target);
    });
}

ccminer_status ccminer_check_header(ccminer_context* context, const char* algorithm, const uint8_t* header,
                                    size_t header_size, const uint8_t* target, uint8_t* digest, int* meets) {
    if (meets != nullptr) *meets = 0;
    return cancellable(context, [&](Context& state, const std::stop_token& stop) {
        const Header block(ByteView(non_null(header, "header"), header_size));
        const Target bound = target_for(block, target);
        const Hash256 result = state.hash(algorithm_named(algorithm), {&block, 1}, stop).front();
        *non_null(meets, "meets") = ccminer::meets(result, bound) ? 1 : 0;
        if (digest != nullptr) std::copy(result.begin(), result.end(), digest);
    });
}

ccminer_status ccminer_scan(ccminer_context* context, const char* algorithm, const uint8_t* header,
                            size_t header_size, const uint8_t* target, ccminer_nonce_range* nonces,
                            uint32_t* hits, size_t capacity, size_t* hit_count) {
    if (hit_count != nullptr) *hit_count = 0;
    return cancellable(context, [&](Context& state, const std::stop_token& stop) {
        non_null(hit_count, "hit_count");
        if (capacity == 0) throw UsageError("`capacity` must be at least 1");
        check_array(hits, sizeof(*hits), capacity, "hits");
        const Header block(ByteView(non_null(header, "header"), header_size));
        check_range(*non_null(nonces, "nonces"));
        const ScanSubject subject{algorithm_named(algorithm).pow_for(block), block.with_nonce(0),
                                  target_for(block, target), nonces->first + nonces->count};
        while (nonces->count > 0 && *hit_count < capacity) {
            if (const auto hit = state.next_hit(subject, *nonces, capacity - *hit_count, stop))
                hits[(*hit_count)++] = *hit;
        }
    });
}

#pragma GCC visibility pop
}  // extern "C"
}  // namespace ccminer
