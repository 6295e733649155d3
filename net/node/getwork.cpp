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

HeaderLayout layout_in(ByteView data, const Algorithm& algorithm) {
    // SHA-256's padding follows the header. Where it starts after Bitcoin's 80 bytes, the version says
    // nothing.
    const ByteView rest = data.subspan(std::min(data.size(), kBitcoinLayout.size()));
    const bool is_usual = rest.size() <= 4 || load_le(rest.first(5)) == 0x80;
    return is_usual ? kBitcoinLayout : algorithm.header_layout(load_le32(data.data()));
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
    const std::size_t header_size = layout_in(job->data, algorithm).size();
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
