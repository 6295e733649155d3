#include "net/node/getwork.h"

#include <algorithm>

#include "net/fields.h"
#include "net/header_recipe.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// By how many seconds a header's time may be rolled forward to make more work. Fragile work gets more,
/// because it must last until the next block.
constexpr std::uint32_t kPoolRolls = 60;
constexpr std::uint32_t kFragileRolls = 600;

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

    Bytes data;  ///< the header and its SHA-256 padding, in the byte order in which it is hashed
};

HeaderLayout layout_in(ByteView data, const Algorithm& algorithm) {
    // SHA-256's padding follows the header. If it starts after 80 bytes, the header has Bitcoin's layout,
    // whatever its version.
    const ByteView rest = data.subspan(std::min(data.size(), kBitcoinLayout.size()));
    const bool is_usual = rest.size() <= 4 || load_le(rest.first(5)) == 0x80;
    return is_usual ? kBitcoinLayout : algorithm.header_layout(load_le32(data.data()));
}

/// Reads getwork's target. It is little-endian, so a server that leaves out leading zeros leaves them out at
/// the end.
Target getwork_target(const json::Value& field) {
    Bytes bytes = read_hex(field, "target");
    std::ranges::reverse(bytes);
    return read_target(to_hex(bytes), "its target");
}

}  // namespace

std::shared_ptr<NodeJob> read_getwork(const json::Value& result, const Algorithm& algorithm,
                                      std::string_view roll_time) {
    constexpr std::size_t kDataBytes = 128;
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
    job->target = getwork_target(result["target"]);
    job->is_fragile = algorithm.chain().fetch_voids_earlier_work &&
                      job->target == Target::from_bits(job->first_header.bits());
    if (job->is_fragile) job->lifetime = Seconds::max();
    const bool may_roll = !roll_time.empty() && to_lower(roll_time) != "n";
    job->capacity = time_roll_count(algorithm, job->first_header,
                                    job->is_fragile ? kFragileRolls
                                    : may_roll      ? kPoolRolls
                                                    : 1);
    job->wants_stale_shares = result["submitold"] == true;
    return job;
}

}  // namespace ccminer
