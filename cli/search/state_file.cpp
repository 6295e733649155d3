#include "cli/search/state_file.h"

#include <filesystem>
#include <utility>

#include "cli/search/results.h"
#include "pow/reference.h"
#include "sha256/reference.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::string_view kStateFormat = "ccminer search state";
constexpr int kStateVersion = 1;
constexpr Seconds kSaveInterval{2};
/// A snapshot of up to this size costs no more to write than a line of the journal.
constexpr std::size_t kSmallSnapshotBytes = 16 << 10;

std::string sha256_of_text(std::string_view text) {
    return to_hex(sha256(Bytes(text.begin(), text.end())));
}

std::string positions_text(std::span<const SearchResult> results) {
    std::string text;
    for (const SearchResult& result : results) text += formatted(" {}", result.position);
    return text;
}

/// Returns the checksum of the snapshot or of a journal line. For the snapshot, `origin` is the seed. For a
/// journal line it is the seed and the position that was saved before that line, so that a missing line is
/// noticed.
std::string state_checksum(std::string_view origin, const SearchProgress& progress,
                           std::string_view positions) {
    return sha256_of_text(formatted("{} {} {}{}", origin, progress.searched, progress.record, positions));
}

/// Returns the number in a JSON string, or std::nullopt. The file holds numbers as strings, because many JSON
/// tools round a number of more than 53 bits.
std::optional<std::uint64_t> state_number(const json::Value& value) {
    return parse_unsigned(value.as_string().value_or(""));
}

/// Returns null if the text is not valid JSON.
json::Value parse_state_part(std::string_view text) {
    try {
        return json::parse(text);
    } catch (const json::ParseError&) {
        return nullptr;
    }
}

}  // namespace

std::string search_fingerprint(const Puzzle& puzzle, const Goal& goal, Shard shard) {
    Bytes message = puzzle.message;
    std::fill_n(&message[puzzle.field.at], puzzle.field.size, 0);
    std::string facts =
        formatted("{} {} {}:{}", puzzle.pow.name(), to_hex(message), puzzle.field.at, puzzle.field.size);
    for (const ChainLink& link : puzzle.chain) facts += formatted(" then {}", to_hex(link.bytes));
    const HitCondition& condition = goal.condition;
    facts += formatted("; {} {} {} {} {} {}", condition.target.hex(), to_hex(condition.pattern.mask),
                       to_hex(condition.pattern.value), condition.ignored_bytes,
                       static_cast<int>(goal.ranking), join(goal.casings, ","));
    if (condition.min_zero_bytes > 0) facts += formatted(" with {}", condition.min_zero_bytes);
    for (const BitPattern& bits : condition.alternatives)
        facts += formatted(" or {} {}", to_hex(bits.mask), to_hex(bits.value));
    return sha256_of_text(formatted("{}; {}/{}", facts, shard.index, shard.count));
}

StateFile::StateFile(std::string path, const Puzzle& puzzle, const Goal& goal, Shard shard,
                     std::optional<std::uint64_t> seed)
    : path_(std::move(path)), puzzle_(puzzle), fingerprint_(search_fingerprint(puzzle, goal, shard)) {
    try {
        const std::filesystem::file_status status = std::filesystem::status(path_);
        if (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status))
            refuse("is not an ordinary file", "name one");
        if (const std::string text = file_.emplace(path_).read(); text.empty()) {
            seed_ = seed.value_or(random_seed());
        } else {
            restore(text, goal, shard);
        }
        if (seed && seed != seed_) {
            refuse(formatted("belongs to another search, whose seed is {}", seed_),
                   "leave out --seed to resume that, or name another file");
        }
        write_snapshot();
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::device_or_resource_busy)
            refuse("is in use by another process",
                   "give each process a file of its own, and a --shard of its own");
        refuse(formatted("cannot be used ({})", error.code().message()),
               "name a file that you may read and write");
    }
}

void StateFile::record(const SearchUpdate& update) {
    progress_ = update.progress;
    const std::vector<std::string> added = keep(update.results);
    const bool is_urgent = update.is_last || (!added.empty() && !is_failing_);
    if (!is_urgent && steady_now() < next_save_) return;
    next_save_ = steady_now() + kSaveInterval;
    try {
        const bool has_room = snapshot_bytes_ > kSmallSnapshotBytes && journal_bytes_ < snapshot_bytes_;
        if (!has_room || update.is_last || is_failing_ || !append_to_journal(added, update.results))
            write_snapshot();
        is_failing_ = false;
    } catch (const std::system_error& error) {
        if (!std::exchange(is_failing_, true)) {
            log::warning("Going on without saving the state: {}: {}", printable(path_),
                         error.code() == std::errc::device_or_resource_busy
                             ? "another process has put its own file there"
                             : error.code().message());
        }
    }
}

// The snapshot ends at the first closing brace that starts a line.
void StateFile::restore(std::string_view text, const Goal& goal, Shard shard) {
    const std::size_t brace = text.find("\n}");
    const std::size_t snapshot_size = brace == text.npos ? text.size() : brace + 2;
    const json::Value snapshot = parse_state_part(text.substr(0, snapshot_size));
    check_identity(snapshot);
    if (!state_number(snapshot["seed"])) refuse_as_damaged();
    seed_ = *state_number(snapshot["seed"]);
    const NonceSpace space = puzzle_.space(seed_, shard);
    if (!restore_entry(snapshot, goal, space, std::to_string(seed_))) refuse_as_damaged();

    const std::vector<std::string_view> lines = split(trim(text.substr(snapshot_size)), '\n');
    for (const std::string_view& line : lines) {
        // If the process was killed or the power failed, the last line may be incomplete. It can be ignored,
        // because its results had not been printed yet.
        if (!restore_entry(parse_state_part(line), goal, space, journal_origin()) && &line != &lines.back())
            refuse_as_damaged();
    }
}

void StateFile::check_identity(const json::Value& snapshot) const {
    const std::optional<std::int64_t> version = snapshot["version"].as_integer();
    if (snapshot["format"].as_string() != kStateFormat || !version) refuse_as_damaged();
    if (version != kStateVersion) {
        refuse(formatted("has format version {}, and this program reads version {}", *version, kStateVersion),
               "resume it with the ccminer that wrote it, or name another file");
    }
    if (snapshot["search"].as_string() != fingerprint_) {
        refuse("belongs to another search",
               "give the same message or contract, conditions and --shard as before, or name another file");
    }
}

/// Loads the progress and results of the snapshot or of one journal line. Returns false, and changes nothing,
/// if the entry is damaged.
bool StateFile::restore_entry(const json::Value& entry, const Goal& goal, const NonceSpace& space,
                              std::string_view origin) {
    const std::optional<std::uint64_t> searched = state_number(entry["searched"]);
    const std::optional<std::uint64_t> record = state_number(entry["record"]);
    if (!searched || !record || *searched > space.size() || *record > goal.top_score()) return false;

    std::vector<SearchResult> results;
    for (const json::Value& saved : entry["results"].items()) {
        const std::uint64_t position = state_number(saved["position"]).value_or(UINT64_MAX);
        if (position >= *searched) return false;
        const Message message = space.message_at(position);
        results.push_back({position, message, reference_hash(puzzle_.pow, message)});
        if (!goal.is_result(results.back().digest, 0)) return false;
    }
    const SearchProgress progress{*searched, progress_.found + results.size(),
                                  results.empty() ? progress_.last_result : results.back().position,
                                  static_cast<unsigned>(*record)};
    if (entry["checksum"].as_string() != state_checksum(origin, progress, positions_text(results)))
        return false;

    progress_ = progress;
    saved_position_ = progress.searched;
    keep(results);
    std::ranges::move(results, std::back_inserter(earlier_results_));
    return true;
}

/// Adds the results to those of the next snapshot, and returns the JSON of each.
std::vector<std::string> StateFile::keep(std::span<const SearchResult> results) {
    std::vector<std::string> objects;
    for (const SearchResult& result : results) {
        objects.push_back(
            finding_json(puzzle_, result).set("position", std::to_string(result.position)).dump());
        results_json_.append(results_json_.empty() ? "\n    " : ",\n    ").append(objects.back());
    }
    positions_ += positions_text(results);
    return objects;
}

std::string StateFile::journal_origin() const {
    return formatted("{} {}", seed_, saved_position_);
}

void StateFile::write_snapshot() {
    json::Value head =
        json::object({{"format", kStateFormat},
                      {"version", kStateVersion},
                      {"search", fingerprint_},
                      {"seed", std::to_string(seed_)},
                      {"searched", std::to_string(progress_.searched)},
                      {"record", std::to_string(progress_.record)},
                      {"checksum", state_checksum(std::to_string(seed_), progress_, positions_)}});
    if (puzzle_.deployment) head.set("deployment", deployment_json(*puzzle_.deployment));
    std::string text = head.dump(2);
    text.replace(text.rfind('\n'), text.npos, ",\n  \"results\": [")
        .append(results_json_)
        .append("\n  ]\n}\n");
    file_->replace(text);
    saved_position_ = progress_.searched;
    snapshot_bytes_ = text.size();
    journal_bytes_ = 0;
}

/// Returns false if the line could not be written. The journal may then end in an incomplete line, so the
/// next save must write a new snapshot.
bool StateFile::append_to_journal(std::span<const std::string> objects,
                                  std::span<const SearchResult> results) {
    const std::string line =
        formatted(R"({{"searched": "{}", "record": "{}", "checksum": "{}", "results": [{}]}})"
                  "\n",
                  progress_.searched, progress_.record,
                  state_checksum(journal_origin(), progress_, positions_text(results)), join(objects, ", "));
    if (!file_->append(line)) return false;
    saved_position_ = progress_.searched;
    journal_bytes_ += line.size();
    return true;
}

void StateFile::refuse(std::string_view cause, std::string_view remedy) const {
    throw UsageError(formatted("the state file {} {}; {}", printable(path_), cause, remedy));
}

void StateFile::refuse_as_damaged() const {
    refuse("is damaged, or is no state file",
           "it has been left as it is: restore a copy, or name another file to start afresh");
}

}  // namespace ccminer
