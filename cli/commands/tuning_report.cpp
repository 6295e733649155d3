#include "cli/commands/tuning_report.h"

#include <algorithm>
#include <map>
#include <set>

#include "cli/output/text_table.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::size_t kMaxRanks = 12;

struct Shade {
    double from_percent;
    std::string_view blocks;
    int color;  ///< An index into the terminal's palette of 256 colours.
};

// The shades are closer together near 100%, where the differences decide the choice.
constexpr Shade kShades[] = {
    {98, "██", 46},
    {90, "▓▓", 148},
    {75, "▒▒", 214},
    {0, "░░", 160},
};

std::string swatch(const Shade& shade, bool color) {
    return color ? formatted("\033[38;5;{}m{}\033[0m", shade.color, shade.blocks) : std::string(shade.blocks);
}

double percent_of_winner(const TuningTrial& trial, std::span<const TuningTrial> trials) {
    const double best = trials.front().hashes_per_second;
    return best > 0 ? 100 * trial.hashes_per_second / best : 0;
}

std::string ranking(std::span<const TuningTrial> trials) {
    std::vector<TextRow> rows = {{"Rank", "Config", "Gap", "Rate", "Of best", "Launch"}};
    const bool uses_host =
        std::ranges::any_of(trials, [](const TuningTrial& trial) { return trial.config.host.parts != 0; });
    if (uses_host) rows.front().emplace_back("Host memory");
    for (const TuningTrial& trial : trials.first(std::min(trials.size(), kMaxRanks))) {
        rows.push_back({std::to_string(rows.size()), trial.config.text(),
                        std::to_string(trial.config.lookup_gap), rate_text(trial.hashes_per_second),
                        formatted("{:.1f}%", percent_of_winner(trial, trials)),
                        formatted("{:.1f} ms", 1000 * trial.seconds_per_launch)});
        if (uses_host) rows.back().push_back(size_text(trial.config.host.bytes));
    }
    std::string text = table_text(rows, "rlrrrrr");
    if (trials.size() > kMaxRanks)
        text += formatted("and {} more; --json has them all\n", trials.size() - kMaxRanks);
    return text;
}

std::string heat_cell(double percent, bool color) {
    const auto* shade = std::find_if(std::begin(kShades), std::end(kShades) - 1,
                                     [&](const Shade& step) { return percent >= step.from_percent; });
    return formatted(" {:3.0f}{}", percent, swatch(*shade, color));
}

std::string heat_map(std::span<const TuningTrial> trials, bool color) {
    const char letter = trials.front().config.letter;
    std::map<std::uint32_t, std::map<std::uint32_t, double>> best;  // by blocks, then by warps
    std::set<std::uint32_t> all_warps;
    for (const TuningTrial& trial : trials) {
        if (trial.config.letter != letter) continue;
        double& cell = best[trial.config.geometry.blocks][trial.config.geometry.warps];
        cell = std::max(cell, percent_of_winner(trial, trials));
        all_warps.insert(trial.config.geometry.warps);
    }
    std::string text = formatted("Kernel {}, in percent of the best rate, each cell at its best gap\n{:>8}",
                                 letter, "B \\ W");
    for (const std::uint32_t warps : all_warps) text += formatted("{:6}", warps);
    for (const auto& [blocks, row] : best) {
        text += formatted("\n{:8}", blocks);
        for (const std::uint32_t warps : all_warps) {
            text += row.contains(warps) ? heat_cell(row.at(warps), color) : "     .";
        }
    }
    text += '\n';
    for (const Shade& shade : kShades)
        text += formatted("{} from {}%   ", swatch(shade, color), shade.from_percent);
    return text + ". not tried\n";
}

}  // namespace

std::string tuning_report(std::span<const TuningTrial> trials, bool color) {
    return formatted("{}\n{}\nTo use the winner: {}\n", ranking(trials), heat_map(trials, color),
                     trials.front().config.options());
}

}  // namespace ccminer
