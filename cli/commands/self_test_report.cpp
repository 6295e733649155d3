#include "cli/commands/self_test_report.h"

#include <algorithm>

#include "cli/output/text_table.h"
#include "util/format.h"

namespace ccminer {
namespace {

/// Returns the different values of a field, in the order in which they first appear.
std::vector<std::string> distinct_values(std::span<const SelfTestResult> results,
                                         std::string SelfTestResult::*field) {
    std::vector<std::string> values;
    for (const SelfTestResult& result : results) {
        if (std::ranges::find(values, result.*field) == values.end()) values.push_back(result.*field);
    }
    return values;
}

std::string verdict_cell(std::span<const SelfTestResult> results, const std::string& algorithm,
                         const std::string& kernel) {
    std::vector<SelfTestResult> own;
    for (const SelfTestResult& result : results) {
        if (result.algorithm == algorithm && result.kernel == kernel) own.push_back(result);
    }
    if (own.empty()) return "-";
    const std::size_t failures = count_failures(own);
    return failures == 0 ? formatted("ok {}", own.size()) : formatted("FAIL {}/{}", failures, own.size());
}

}  // namespace

std::size_t count_failures(std::span<const SelfTestResult> results) {
    return static_cast<std::size_t>(
        std::ranges::count_if(results, [](const SelfTestResult& result) { return !result.failure.empty(); }));
}

std::string self_test_report(std::span<const SelfTestResult> results) {
    const std::vector<std::string> kernels = distinct_values(results, &SelfTestResult::kernel);
    std::vector<TextRow> rows = {kernels};
    rows.front().insert(rows.front().begin(), "Algorithm");
    for (const std::string& algorithm : distinct_values(results, &SelfTestResult::algorithm)) {
        TextRow& row = rows.emplace_back(1, algorithm);
        for (const std::string& kernel : kernels) row.push_back(verdict_cell(results, algorithm, kernel));
    }
    std::string text = table_text(rows);
    for (const SelfTestResult& result : results) {
        if (result.failure.empty()) continue;
        text += formatted("FAIL -a {} {}: {}\n", result.algorithm, result.options, result.failure);
    }
    return text + formatted("{} of {} checks agree with the reference\n",
                            results.size() - count_failures(results), results.size());
}

}  // namespace ccminer
