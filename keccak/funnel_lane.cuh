// A 64-bit Keccak lane in two 32-bit registers, which two funnel shifts rotate.
#pragma once

#include "device/ptx.cuh"
#include "util/word.h"

namespace ccminer {

struct FunnelLane {
    std::uint32_t low;
    std::uint32_t high;

    CCM_DEVICE static FunnelLane of(std::uint64_t value) {
        return {static_cast<std::uint32_t>(value), static_cast<std::uint32_t>(value >> 32)};
    }
    CCM_DEVICE explicit operator std::uint64_t() const { return std::uint64_t{high} << 32 | low; }
};

CCM_DEVICE FunnelLane operator^(FunnelLane a, FunnelLane b) {
    return {a.low ^ b.low, a.high ^ b.high};
}

CCM_DEVICE FunnelLane operator^(FunnelLane a, std::uint64_t b) {
    return a ^ FunnelLane::of(b);
}

CCM_DEVICE FunnelLane operator&(FunnelLane a, FunnelLane b) {
    return {a.low & b.low, a.high & b.high};
}

CCM_DEVICE FunnelLane operator&(FunnelLane a, std::uint64_t b) {
    return a & FunnelLane::of(b);
}

CCM_DEVICE FunnelLane operator<<(FunnelLane a, int bits) {
    return FunnelLane::of(static_cast<std::uint64_t>(a) << bits);
}

CCM_DEVICE FunnelLane operator>>(FunnelLane a, int bits) {
    return FunnelLane::of(static_cast<std::uint64_t>(a) >> bits);
}

CCM_DEVICE FunnelLane operator~(FunnelLane a) {
    return {~a.low, ~a.high};
}

CCM_DEVICE FunnelLane xor3(FunnelLane a, FunnelLane b, FunnelLane c) {
    return {lop3_xor(a.low, b.low, c.low), lop3_xor(a.high, b.high, c.high)};
}

template <int Bits>
CCM_DEVICE FunnelLane rotl64(FunnelLane a) {
    if constexpr (Bits >= 32) a = {a.high, a.low};
    return {__funnelshift_l(a.high, a.low, Bits % 32), __funnelshift_l(a.low, a.high, Bits % 32)};
}

}  // namespace ccminer
