#include "cpu/levels.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

#include "cpu/cpu.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

#ifdef __x86_64__
bool has_sha_extensions() {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (ebx & bit_SHA) != 0 &&
           __builtin_cpu_supports("sse4.1");
}

simd::Path with_sha_extensions(simd::Path path) {
    path.sha256 = simd::sha256_by_extensions;
    return path;
}
#endif

std::vector<SimdLevel> detect_simd_levels() {
#ifdef __x86_64__
    // The compiler's check includes the operating system's support for the wider registers.
    __builtin_cpu_init();
    const bool avx2 =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512bw");
    const bool sha = has_sha_extensions();
    return {{"baseline", true, simd::kBaselinePath},
            {"sha", sha, with_sha_extensions(simd::kBaselinePath)},
            {"avx2", avx2, simd::kAvx2Path},
            {"avx2-sha", avx2 && sha, with_sha_extensions(simd::kAvx2Path)},
            {"avx512", avx512, simd::kAvx512Path}};
#else
    return {{"baseline", true, simd::kBaselinePath}};
#endif
}

}  // namespace

std::span<const SimdLevel> simd_levels() {
    static const std::vector<SimdLevel> levels = detect_simd_levels();
    return levels;
}

std::vector<std::string_view> usable_simd_levels() {
    std::vector<std::string_view> names;
    for (const SimdLevel& level : simd_levels()) {
        if (level.usable) names.push_back(level.name);
    }
    return names;
}

const SimdLevel& select_simd_level(std::string_view name) {
    const std::vector<std::string_view> usable = usable_simd_levels();
    const std::string wanted = to_lower(name.empty() ? usable.back() : name);
    bool known = false;
    for (const SimdLevel& level : simd_levels()) {
        if (level.name != wanted) continue;
        if (level.usable) return level;
        known = true;
    }
    throw UsageError(formatted(
        "{} '{}'; choose one of {}", known ? "this processor lacks the SIMD level" : "unknown SIMD level",
        printable(name), join(std::vector<std::string>(usable.begin(), usable.end()), ", ")));
}

}  // namespace ccminer
