// The boundary of the C API: it checks arguments, and turns exceptions into statuses.
#include "lib/ccminer.h"

#include <algorithm>
#include <cstdio>
#include <new>

#include "core/version.h"
#include "lib/context.h"
#include "util/error.h"
#include "util/format.h"

struct ccminer_context {
    ccminer::Context state;
    std::array<char, 1024> last_error{};  ///< fixed, so that running out of memory can be reported too
};

namespace ccminer {
namespace {

ccminer_status status_of(ExitCode code) {
    switch (code) {
        case ExitCode::usage:
            return CCMINER_INVALID_ARGUMENT;
        case ExitCode::no_device:
            return CCMINER_NO_DEVICE;
        case ExitCode::initialisation:
            return CCMINER_SETUP_FAILED;
        case ExitCode::device_fault:
            return CCMINER_DEVICE_FAULT;
        default:
            return CCMINER_INTERNAL_ERROR;
    }
}

ccminer_status fail(ccminer_context& context, ccminer_status status, const char* message) {
    std::snprintf(context.last_error.data(), context.last_error.size(), "%s", message);
    if (status != CCMINER_INVALID_ARGUMENT && status != CCMINER_NO_DEVICE) context.state.release();
    return status;
}

template <class Call>
ccminer_status guarded(ccminer_context* context, const Call& call) {
    if (context == nullptr) return CCMINER_INVALID_ARGUMENT;
    try {
        call(context->state);
        context->last_error[0] = '\0';
        return CCMINER_OK;
    } catch (const Error& error) {
        return fail(*context, status_of(error.code()), error.what());
    } catch (const std::bad_alloc&) {
        return fail(*context, CCMINER_SETUP_FAILED,
                    "out of memory; use a smaller batch, N or number of threads");
    } catch (const std::exception& error) {
        return fail(*context, CCMINER_INTERNAL_ERROR, error.what());
    }
}

template <class T>
T* non_null(T* pointer, const char* name) {
    if (pointer == nullptr) throw UsageError(formatted("`{}` must not be NULL", name));
    return pointer;
}

/// An array may be NULL only if it has no bytes.
void check_array(const void* array, std::size_t item_bytes, std::size_t count, const char* name) {
    if (item_bytes == 0 || count == 0) return;
    non_null(array, name);
    if (count > PTRDIFF_MAX / item_bytes) {
        throw UsageError(formatted("`{}` cannot hold {} items of {} bytes", name, count, item_bytes));
    }
}

std::optional<MessageHash> message_hash(ccminer_hash hash) {
    switch (hash) {
        case CCMINER_KECCAK_256:
            return MessageHash::keccak256;
        case CCMINER_KECCAK_512:
            return MessageHash::keccak512;
        case CCMINER_SHA3_256:
            return MessageHash::sha3_256;
        case CCMINER_SHA3_512:
            return MessageHash::sha3_512;
        case CCMINER_BLAKE_256:
            return MessageHash::blake256;
        default:
            return std::nullopt;
    }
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

NonceRange checked_range(const ccminer_nonce_range& range) {
    if (range.first > kNonceCount || range.count > kNonceCount - range.first) {
        throw UsageError(formatted("{} nonces from {} pass the last one; first + count must be at most 2^32",
                                   range.count, range.first));
    }
    return {static_cast<std::uint32_t>(range.first), range.count};
}

}  // namespace

// C linkage makes these the header's functions, although they are defined in the namespace.
extern "C" {
#pragma GCC visibility push(default)

const char* ccminer_version() {
    return kVersion;
}

const char* ccminer_status_text(ccminer_status status) {
    switch (status) {
        case CCMINER_OK:
            return "success";
        case CCMINER_INVALID_ARGUMENT:
            return "invalid argument";
        case CCMINER_NO_DEVICE:
            return "no such device";
        case CCMINER_SETUP_FAILED:
            return "set-up failed";
        case CCMINER_DEVICE_FAULT:
            return "device fault";
        case CCMINER_INTERNAL_ERROR:
            return "internal error";
    }
    return "unknown status";
}

ccminer_context* ccminer_create() {
    return new (std::nothrow) ccminer_context;
}

void ccminer_destroy(ccminer_context* context) {
    delete context;
}

const char* ccminer_last_error(const ccminer_context* context) {
    return context != nullptr ? context->last_error.data() : "`context` must not be NULL";
}

ccminer_status ccminer_use_cpu(ccminer_context* context, unsigned threads) {
    return guarded(context, [&](Context& state) {
        CpuOptions options;
        options.threads = threads;
        state = Context(options);
    });
}

ccminer_status ccminer_use_gpu(ccminer_context* context, int index, const char* launch_config) {
    return guarded(context, [&](Context& state) {
        state = launch_config != nullptr ? Context(index, launch_config) : Context(index, std::nullopt);
    });
}

int ccminer_gpu_count() {
    try {
        return static_cast<int>(find_gpus().gpus.size());
    } catch (const std::exception&) {
        return 0;  // ccminer_use_gpu tells why
    }
}

ccminer_status ccminer_hash_headers(ccminer_context* context, const char* algorithm, const uint8_t* headers,
                                    size_t header_size, size_t count, uint8_t* digests) {
    return guarded(context, [&](Context& state) {
        const Algorithm parsed = Algorithm::parse(non_null(algorithm, "algorithm"));
        check_array(headers, header_size, count, "headers");
        check_array(digests, sizeof(Hash256), count, "digests");
        std::vector<Header> batch;
        for (size_t i = 0; i < count; ++i)
            batch.emplace_back(ByteView(headers + i * header_size, header_size));
        for (const Hash256& digest : state.hash(parsed, batch)) {
            digests = std::copy(digest.begin(), digest.end(), digests);
        }
    });
}

ccminer_status ccminer_scan(ccminer_context* context, const char* algorithm, const uint8_t* header,
                            size_t header_size, const uint8_t* target, ccminer_nonce_range* nonces,
                            uint32_t* hits, size_t capacity, size_t* hit_count) {
    return guarded(context, [&](Context& state) {
        *non_null(hit_count, "hit_count") = 0;
        if (capacity == 0) throw UsageError("`capacity` must be at least 1");
        check_array(hits, sizeof(*hits), capacity, "hits");
        const Header block(ByteView(non_null(header, "header"), header_size));
        const Pow pow = Algorithm::parse(non_null(algorithm, "algorithm")).pow_for(block);
        const Target bound = target_for(block, target);

        NonceRange left = checked_range(*non_null(nonces, "nonces"));
        const std::uint64_t end = nonces->first + nonces->count;
        while (left.count > 0 && *hit_count < capacity) {
            for (const std::uint32_t hit : state.scan_some(pow, block, bound, left, capacity - *hit_count)) {
                hits[(*hit_count)++] = hit;
            }
            *nonces = {end - left.count, left.count};
        }
    });
}

size_t ccminer_digest_size(ccminer_hash hash) {
    const std::optional<MessageHash> known = message_hash(hash);
    return known ? digest_bytes(*known) : 0;
}

ccminer_status ccminer_hash_messages(ccminer_context* context, ccminer_hash hash, const void* messages,
                                     size_t message_size, size_t count, void* digests) {
    return ccminer_hash_messages_on_stream(context, hash, messages, message_size, count, digests, nullptr,
                                           CCMINER_WAIT);
}

ccminer_status ccminer_hash_messages_on_stream(ccminer_context* context, ccminer_hash hash,
                                               const void* messages, size_t message_size, size_t count,
                                               void* digests, void* stream, ccminer_completion completion) {
    return guarded(context, [&](const Context& state) {
        const std::optional<MessageHash> known = message_hash(hash);
        if (!known) throw UsageError(formatted("{} is no hash; use a value such as CCMINER_SHA3_256", hash));
        if (completion != CCMINER_WAIT && completion != CCMINER_ASYNC) {
            throw UsageError("`completion` must be CCMINER_WAIT or CCMINER_ASYNC");
        }
        check_array(messages, message_size, count, "messages");
        check_array(digests, digest_bytes(*known), count, "digests");
        if (count == 0) return;
        state.hash_messages({*known, static_cast<const std::uint8_t*>(messages), message_size, count,
                             static_cast<std::uint8_t*>(digests)},
                            stream, completion == CCMINER_WAIT);
    });
}

#pragma GCC visibility pop
}  // extern "C"
}  // namespace ccminer
