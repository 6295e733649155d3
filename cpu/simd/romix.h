// ROMix's two loops (RFC 7914, section 5) for teams of hashes.
//
// Of each hash's N rows, K = N / gap are kept. Kept row i of hash h of team t is
// scratchpad[(t K + i) team_size + h], so the first loop writes sequentially.
#pragma once

#include "cpu/simd/team.h"

namespace ccminer::simd {

/// From here on (4 MiB a hash) a row has left the caches before it is read. Writing past them saves a third
/// of the memory traffic.
constexpr std::uint32_t kMinUncachedN = 32768;

template <class Team>
[[gnu::noinline, gnu::flatten]] Team load_team(Row* states) {
    for (int h = 0; h < Team::kSize; ++h) Team::arrange(states[h]);
    Team team{};
    team.xor_rows([&](int h) { return states + h; });
    return team;
}

template <class Team>
[[gnu::noinline, gnu::flatten]] void save_team(Team team, Row* states) {
    team.template store_rows<false>(states);
    for (int h = 0; h < Team::kSize; ++h) Team::restore(states[h]);
}

template <class Team>
[[gnu::flatten]] void fill_scratchpad(const RomixSlice& slice) {
    const bool past_cache = slice.n >= kMinUncachedN;
    for (std::size_t t = 0; t < slice.teams; ++t) {
        Team team = load_team<Team>(slice.states + t * Team::kSize);
        Row* rows = slice.scratchpad + (t * slice.n + slice.begin) / slice.gap * Team::kSize;
        for (std::uint32_t i = slice.begin; i < slice.end; ++i) {
            if ((i & (slice.gap - 1)) == 0) {
                if (past_cache) {
                    team.template store_rows<true>(rows);
                } else {
                    team.template store_rows<false>(rows);
                }
                rows += Team::kSize;
            }
            team.mix();
        }
        save_team(team, slice.states + t * Team::kSize);
    }
#ifdef __SSE2__
    _mm_sfence();  // or such a write could land after another thread has taken over the scratchpad
#endif
}

/// A team in the second loop, and the rows that it has asked the memory for.
template <class Team>
struct Reader {
    Team team;
    const Row* rows;
    std::uint32_t index_mask;
    int gap_bits;
    const Row* next[Team::kSize];

    CCM_SHARED void request_rows() {
        CCM_UNROLL
        for (int h = 0; h < Team::kSize; ++h) {
            next[h] = rows + std::size_t{(team.index_word(h) & index_mask) >> gap_bits} * Team::kSize + h;
            __builtin_prefetch(next[h]->words);
            __builtin_prefetch(next[h]->words + 16);
        }
    }

    [[gnu::noinline, gnu::flatten]] void step() {
        team.xor_rows([&](int h) { return next[h]; });
        team.mix();
        request_rows();
    }

    /// From the kept rows, the whole team recomputes all that follow in the gap, and each hash takes its own.
    [[gnu::noinline, gnu::flatten]] void step_with_gap() {
        const std::uint32_t last = (1U << gap_bits) - 1;
        const auto places = team.index_words(last);
        Team row{};
        row.xor_rows([&](int h) { return next[h]; });
        for (std::uint32_t place = 0;; ++place) {
            team.xor_where(row, places, place);
            if (place == last) break;
            row.mix();
        }
        team.mix();
        request_rows();
    }
};

/// The teams take turns: while one computes, the rows that the other needs next are on their way.
template <class Team>
void mix_scratchpad(const RomixSlice& slice) {
    Reader<Team> readers[kMaxTeams];
    for (std::size_t t = 0; t < slice.teams; ++t) {
        readers[t].team = load_team<Team>(slice.states + t * Team::kSize);
        readers[t].rows = slice.scratchpad + t * slice.n / slice.gap * Team::kSize;
        readers[t].index_mask = slice.n - 1;
        readers[t].gap_bits = __builtin_ctz(slice.gap);
        readers[t].request_rows();
    }
    for (std::uint32_t i = slice.begin; i < slice.end; ++i) {
        for (std::size_t t = 0; t < slice.teams; ++t)
            slice.gap == 1 ? readers[t].step() : readers[t].step_with_gap();
    }
    for (std::size_t t = 0; t < slice.teams; ++t) save_team(readers[t].team, slice.states + t * Team::kSize);
}

template <class... Teams>
struct RomixTable {
    static constexpr Romix kRows[] = {{Teams::kSize, fill_scratchpad<Teams>, mix_scratchpad<Teams>}...};
    static constexpr RomixChoices kChoices{kRows, sizeof...(Teams)};
};

}  // namespace ccminer::simd
