// The commands search, create2, create3 and safe.
#include "cli/commands/benchmark.h"
#include "cli/search/printing.h"
#include "cli/search/results.h"
#include "cli/search/running.h"
#include "cli/search/state_file.h"
#include "cli/search/subcommands.h"
#include "search/workload.h"

namespace ccminer {
namespace {

/// The rate depends on a message's layout but not on its bytes, so a benchmark makes up what is not given.
SearchQuery with_sample_inputs(SearchQuery query) {
    const auto make_up = [&](SearchQuery::Name name, std::size_t bytes, char digit) {
        if (!query[name]) query[name] = std::string(2 * bytes, digit);
    };
    make_up("message", 84, '0');
    if (!query["nonce-bytes"]) query["nonce-bytes"] = "52:32";  // as in ERC-918
    if (!query["init-code"] && !query["clone"]) make_up("init-code-hash", sizeof(Hash256), '0');
    if (!query["createx"]) make_up("deployer", sizeof(EthAddress), '1');
    if (!query["initializer"]) make_up("owner", sizeof(EthAddress), '2');
    make_up("caller", sizeof(EthAddress), '3');
    if (!query.has_goal()) query["best"] = "leading-zeros";
    query["salt"].reset();
    return query;
}

ExitCode benchmark_puzzle(const Session& session, const SearchQuery& query) {
    const Puzzle puzzle = read_puzzle(query);
    const Goal goal = read_goal(query);
    const std::string name(command_name(query.kind));
    const std::size_t patterns = goal.condition.alternatives.size();
    const BenchmarkSubject subject{name,
                                   patterns > 0 ? formatted("{} with {} patterns", name, patterns) : name,
                                   puzzle.pow, search_workload(puzzle, goal)};
    return benchmark_each(session, {&subject, 1});
}

void log_deployment(const Session& session, const Puzzle& puzzle) {
    if (puzzle.deployment && !session.settings.miner.rig.report.quiet)
        log::info("For {}", deployment_text(*puzzle.deployment));
}

ExitCode print_salts_address(const Session& session, const Puzzle& puzzle) {
    const SearchResult result{0, Message(puzzle.message, puzzle.field.at), digest_of(puzzle)};
    log_deployment(session, puzzle);
    session.output.print(session.settings.json ? ResultWriter(puzzle, Goal{}, true).lines({&result, 1})
                                               : eip55_text(address_in(result.digest)) + '\n');
    return ExitCode::ok;
}

void log_stop(const StateFile& state, const SearchProgress& end) {
    log::notice("Stopped after {} hashes; {}", end.searched,
                state.is_saved() ? "the same command resumes from there"
                                 : "the state could not be saved, so keep the results that were printed");
}

ExitCode solve_puzzle(const Session& session, const SearchQuery& query, const Puzzle& puzzle,
                      const Goal& goal) {
    const Settings& settings = session.settings;
    const Shard shard = read_shard(query);
    const std::optional<std::uint64_t> given_seed = read_seed(query);
    std::optional<StateFile> state;
    if (!settings.search.state_file.empty())
        state.emplace(settings.search.state_file, puzzle, goal, shard, given_seed);
    const std::uint64_t seed = state ? state->seed() : given_seed.value_or(random_seed());

    SearchRequest request{puzzle.pow, puzzle.space(seed, shard), goal,
                          settings.search.count.value_or(goal.seeks_records() ? SearchRequest::kAll : 1)};
    request.time_limit = settings.miner.time_limit;
    request.on_fault = OnFault::recover;
    SearchBackground background{.goal = query.goal_text(), .suggests_state = !state};
    const ResultWriter writer(puzzle, goal, settings.json);

    log_deployment(session, puzzle);
    if (state && state->progress().searched > 0) {
        request.from = state->progress();
        background.earlier_results =
            state->earlier_results().first(std::min(request.from.found, request.count));
        log::info("Resuming after {} hashes, with {} found", request.from.searched, request.from.found);
        print_results(session, writer.lines(background.earlier_results));
    } else if (!settings.miner.rig.report.quiet) {
        log::info("Searching from --seed {} for: {}", seed, background.goal);
    }

    const SearchProgress end = run_search(session, request, background, [&](const SearchUpdate& update) {
        if (state) state->record(update);  // first, so that whatever has been printed survives a kill
        print_results(session, writer.lines(update.results));
        if (state && update.is_last && session.stop.stop_requested()) log_stop(*state, update.progress);
    });
    return outcome_of(session, request, end);
}

}  // namespace

ExitCode run_puzzle(const Session& session, SearchKind kind) {
    SearchQuery query = session.settings.search.query;
    query.kind = kind;
    if (session.settings.search.benchmark) return benchmark_puzzle(session, with_sample_inputs(query));
    const Puzzle puzzle = read_puzzle(query);
    if (query["salt"]) return print_salts_address(session, puzzle);
    const Goal goal = read_goal(query);
    if (!session.settings.search.prints_fingerprint) return solve_puzzle(session, query, puzzle, goal);
    session.output.print(search_fingerprint(puzzle, goal, read_shard(query)) + '\n');
    return ExitCode::ok;
}

}  // namespace ccminer
