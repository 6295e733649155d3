#include "pow/n_schedule.h"

#include <algorithm>
#include <bit>

namespace ccminer {

int NSchedule::n_factor_at(std::uint64_t unix_time) const {
    if (unix_time <= start) return least;
    // The exponent and the two bits after the leading one approximate the logarithm of the age.
    const std::uint64_t age = unix_time - start;
    const int exponent = std::max(0, 61 - std::countl_zero(age));
    const int fraction = static_cast<int>(age >> exponent & 3);
    return std::clamp((170 * exponent + 25 * fraction - 2320) / 100, least, most);
}

std::span<const JaneCoin> jane_coins() {
    static constexpr JaneCoin kCoins[] = {
        {"YAC", "Yacoin", kYacoinSchedule},
        {"APC", "AppleCoin", {1384720832, 4, 30}},
        {"CACH", "CacheCoin", {1388949883, 4, 30}},
        {"CPR", "Copperbars", {1376184687, 4, 30}},
        {"FEC", "FreeCoin", {1375801200, 6, 30}},  // the coin's own limit of 32 is beyond a 32-bit N
        {"GPL", "GoldPressedLatinum", {1377557832, 4, 30}},
        {"ITC", "InternetCoin", {1388385602, 4, 30}},
        {"LEO", "LEOCoin", {1402845776, 4, 30}},
        {"MRC", "MicroCoin", {1389028879, 4, 30}},
        {"ONC", "OneCoin", {1371119462, 6, 30}},
        {"QQC", "QQCoin", {1387769316, 4, 30}},
        {"RAD", "RadioactiveCoin", {1389196388, 4, 30}},
        {"UTC", "UltraCoin", {1388361600, 4, 30}},
        {"VEL", "VelocityCoin", {1387769316, 4, 30}},
        {"YBC", "YBCoin", {1372386273, 4, 30}},
        {"ZZC", "ZZCoin", {1375817223, 12, 30}},
    };
    return kCoins;
}

}  // namespace ccminer
