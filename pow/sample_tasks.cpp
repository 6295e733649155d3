#include "pow/sample_tasks.h"

#include "util/format.h"

namespace ccminer {
namespace {

/// No two of any 256 neighbouring bytes are alike.
Bytes patterned_bytes(std::size_t size) {
    Bytes bytes(size);
    for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<std::uint8_t>(37 * i + 11);
    return bytes;
}

}  // namespace

std::vector<SampleTask> sample_tasks(const PowFunction& function) {
    // This target's leading zeros exercise a filter, and its other bits exercise the exact check after the
    // filter.
    const Target target = Target::from_expected_hashes(5);
    std::vector<SampleTask> samples;
    for (const HeaderLayout layout : kHeaderLayouts)
        samples.push_back({formatted("a header of {} bytes", layout.size()),
                           Header(patterned_bytes(layout.size())), target});
    if (!function.takes_any_message) return samples;

    constexpr unsigned kBeforeAddress = 12;
    HitCondition low_number(target);
    low_number.order = ByteOrder::big_endian;
    HitCondition masked(Target::easiest());
    masked.pattern.mask[9] = masked.pattern.value[9] = 0x10;
    masked.pattern.mask[30] = 0x02;
    HitCondition zero_byte(Target::easiest());
    zero_byte.min_zero_bytes = 1;
    zero_byte.ignored_bytes = kBeforeAddress;
    // Five patterns of three bits, in two lanes, beside a bit that all must have.
    HitCondition listed(Target::easiest());
    listed.pattern.mask[31] = 0x01;
    for (std::size_t i = 0; i < 5; ++i) {
        BitPattern& pattern = listed.alternatives.emplace_back();
        pattern.mask[12 + i] = 0x42;
        pattern.mask[19 - i / 2] = 0x08;
        pattern.value[12 + i] = pattern.value[19 - i / 2] = static_cast<std::uint8_t>(0x47 * i);
    }
    // The shapes of CREATE2 after a hashed salt, and of CREATE3.
    const std::vector<ChainLink> chain{{patterned_bytes(85), 21, 0},
                                       {patterned_bytes(23), 2, kBeforeAddress}};

    samples.push_back({"a nonce across two lanes", {patterned_bytes(64), 55}, low_number});
    samples.push_back(
        {"a short nonce in the second of three blocks", {patterned_bytes(300), 150, 2}, masked});
    samples.push_back({"a list of patterns", {patterned_bytes(85), 48}, listed});
    samples.push_back({"a chain of three messages", {patterned_bytes(96), 88, 4, chain}, zero_byte});
    return samples;
}

}  // namespace ccminer
