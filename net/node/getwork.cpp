#include "net/node/getwork.h"

#include <algorithm>

#include "net/fields.h"
#include "net/header_recipe.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

struct GetworkJob final : NodeJob {
    [[nodiscard]] Work work(std::uint64_t number) const override {
        return {with_later_time(first_header, static_cast<std::uint32_t>(number)), {}};
    }

    [[nodiscard]] Submission submission(const Work& solved) const override {
        Bytes answer = data;
        std::ranges::copy(solved.header.bytes(), answer.begin());
        swap_words(answer);
        return {"getwork", to_hex(answer), ""};
    }

    Bytes data;  ///< the header and its padding, in hashed order
};

std::size_t header_size_in(ByteView data, const Algorithm& algorithm) {
    if (data.size() <= Header::kLongSize) return Header::kUsualSize;
    // Where SHA-256's padding starts after 80 bytes, the version says nothing: the chain is not Yacoin.
    const bool is_padded_at_80 = load_le32(&data[Header::kUsualSize]) == 0x80 && data[Header::kLongSize] == 0;
    return is_padded_at_80 ? Header::kUsualSize : algorithm.header_size(load_le32(data.data()));
}

}  // namespace

std::shared_ptr<NodeJob> read_getwork(const json::Value& result, const Algorithm& algorithm,
                                      std::string_view roll_time) {
    constexpr std::size_t kDataBytes = 128;
    constexpr std::uint64_t kRolledSeconds = 60;
    auto job = std::make_shared<GetworkJob>();
    job->data = read_hex(result["data"], "data");
    swap_words(job->data);
    const std::size_t size = job->data.size();
    const std::size_t header_size = header_size_in(job->data, algorithm);
    if (size < header_size || size > kDataBytes || size % 4 != 0) {
        throw PoolError(
            formatted("data has {} bytes, not 128; is this a chain for {}?", size, algorithm.name()));
    }
    job->first_header = Header(ByteView(job->data).first(header_size)).with_nonce(0);
    job->target = Target::from_digest(read_hash(result["target"], "target"));
    if (job->target == Target{}) throw PoolError("its target is zero");
    job->capacity = roll_time.empty() || to_lower(roll_time) == "n" ? 1 : kRolledSeconds;
    job->wants_stale_shares = result["submitold"] == true;
    return job;
}

}  // namespace ccminer
