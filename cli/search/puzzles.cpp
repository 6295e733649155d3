// The commands search, create2 and create3.
#include "cli/commands/benchmark.h"
#include "cli/search/results.h"
#include "cli/search/running.h"
#include "cli/search/state_file.h"
#include "cli/search/subcommands.h"
#include "search/address.h"
#include "search/workload.h"

namespace ccminer {
namespace {

/// The rate depends on a message's layout but not on its bytes, so a benchmark makes up what is not given.
SearchQuery with_sample_inputs(SearchQuery query) {
    const auto zeros = [](std::size_t bytes) { return std::string(2 * bytes, '0'); };
    if (!query.message) query.message = zeros(84);
    if (!query.nonce_bytes) query.nonce_bytes = "52:32";  // as in ERC-918
    if (!query.init_code && !query.init_code_hash) query.init_code_hash = zeros(sizeof(Hash256));
    if (!query.deployer && !query.createx) query.deployer = zeros(sizeof(EthAddress));
    return query;
}

ExitCode benchmark_puzzle(const Session& session, const SearchQuery& query) {
    const Puzzle puzzle = read_puzzle(with_sample_inputs(query));
    const Ranking ranking = query.has_test() ? read_goal(query).ranking : Ranking::matched_bits;
    const std::string name(session.settings.subcommand->name);
    const BenchmarkSubject subject{name, name, puzzle.pow, search_workload(puzzle, ranking)};
    return benchmark_each(session, {&subject, 1});
}

ExitCode print_salts_address(const Session& session, const Puzzle& puzzle) {
    const SearchResult result{0, Message(puzzle.message, puzzle.field.at), digest_of(puzzle)};
    const json::Value both = result_json(puzzle, result);
    session.output.print((session.settings.json ? both.dump() : eip55_text(address_in(result.digest))) +
                         '\n');
    return ExitCode::ok;
}

ExitCode solve_puzzle(const Session& session, const Puzzle& puzzle, const Goal& goal) {
    const SearchSettings& settings = session.settings.search;
    std::optional<StateFile> state;
    if (!settings.state_file.empty())
        state.emplace(settings.state_file, puzzle, goal, settings.shard, settings.seed);
    const std::uint64_t seed = state ? state->seed() : settings.seed.value_or(random_seed());

    SearchRequest request{puzzle.pow, puzzle.space(seed, settings.shard), goal,
                          settings.count.value_or(goal.seeks_records() ? SearchRequest::kAll : 1)};
    request.on_fault = OnFault::recover;

    const auto print = [&](std::span<const SearchResult> results) {
        std::string lines;
        for (const SearchResult& result : results) {
            lines += session.settings.json ? result_json(puzzle, result).dump() + '\n'
                                           : result_line(puzzle, goal, result);
        }
        if (!lines.empty()) session.output.print(lines);
    };
    if (state && state->progress().searched > 0) {
        request.from = state->progress();
        log::info("Resuming after {} hashes, with {} found", request.from.searched, request.from.found);
        print(state->results().first(std::min(request.from.found, request.count)));
    } else if (!session.settings.miner.rig.report.quiet) {
        log::info("Searching from --seed {}", seed);
    }

    const SearchProgress end = run_search(session, request, [&](const SearchUpdate& update) {
        if (state) state->record(update);  // first, so that whatever has been printed survives a kill
        print(update.results);
        if (state && update.is_last && session.stop.stop_requested())
            log::notice("Stopped after {} hashes; the same command resumes from there",
                        update.progress.searched);
    });
    return outcome_of(session, request, end);
}

}  // namespace

ExitCode run_puzzle(const Session& session, SearchKind kind) {
    SearchQuery query = session.settings.search.query;
    query.kind = kind;
    if (session.settings.search.benchmark) return benchmark_puzzle(session, query);
    const Puzzle puzzle = read_puzzle(query);
    return query.salt ? print_salts_address(session, puzzle)
                      : solve_puzzle(session, puzzle, read_goal(query));
}

}  // namespace ccminer
