#include "cli/search/state_file.h"

#include <filesystem>
#include <utility>

#include "cli/search/results.h"
#include "pow/reference.h"
#include "sha256/reference.h"
#include "util/files.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::string_view kStateFormat = "ccminer search state";
constexpr int kStateVersion = 1;
constexpr Seconds kSaveInterval{2};

std::string sha256_of_text(std::string_view text) {
    return to_hex(sha256(Bytes(text.begin(), text.end())));
}

/// Of all that decides which results a search has, but for the seed, which the file holds itself.
std::string fingerprint_of(const Puzzle& puzzle, const Goal& goal, Shard shard) {
    Bytes message = puzzle.message;
    std::fill_n(&message[puzzle.field.at], puzzle.field.size, 0);
    std::string facts =
        formatted("{} {} {}:{}", puzzle.pow.name(), to_hex(message), puzzle.field.at, puzzle.field.size);
    for (const ChainLink& link : puzzle.chain) facts += formatted(" then {}", to_hex(link.bytes));
    const HitTest& test = goal.test;
    return sha256_of_text(formatted("{}; {} {} {} {} {} {}; {}/{}", facts, test.target.hex(),
                                    to_hex(test.pattern.mask), to_hex(test.pattern.value), test.ignored_bytes,
                                    static_cast<int>(goal.ranking), goal.cased_digits, shard.index,
                                    shard.count));
}

}  // namespace

StateFile::StateFile(std::string path, const Puzzle& puzzle, const Goal& goal, Shard shard,
                     std::optional<std::uint64_t> seed)
    : path_(std::move(path)), puzzle_(puzzle), fingerprint_(fingerprint_of(puzzle, goal, shard)) {
    try {
        on_disk_ = read();
        if (on_disk_.empty()) {
            seed_ = seed.value_or(random_seed());
        } else {
            restore(json::parse(on_disk_), goal, shard);
        }
        if (seed && seed != seed_) {
            refuse(formatted("belongs to another search, whose seed is {}", seed_),
                   "leave out --seed to resume that, or name another file");
        }
        if (on_disk_.empty()) save();
    } catch (const json::ParseError&) {
        refuse_as_damaged();
    } catch (const std::system_error& error) {
        refuse(formatted("cannot be used ({})", error.code().message()),
               "name a file that you may read and write");
    }
}

void StateFile::record(const SearchUpdate& update) {
    progress_ = update.progress;
    results_.insert(results_.end(), update.results.begin(), update.results.end());
    if (update.results.empty() && !update.is_last && steady_now() < next_save_) return;
    next_save_ = steady_now() + kSaveInterval;
    try {
        save();
        is_failing_ = false;
    } catch (const std::runtime_error& error) {
        if (!std::exchange(is_failing_, true))
            log::warning("Going on without saving the state: {}", error.what());
    }
}

/// Empty if there is no file yet.
std::string StateFile::read() const {
    const std::filesystem::file_status status = std::filesystem::status(path_);
    if (!std::filesystem::exists(status)) return "";
    if (!std::filesystem::is_regular_file(status)) refuse("is not an ordinary file", "name one");
    return read_file(path_);
}

void StateFile::restore(const json::Value& file, const Goal& goal, Shard shard) {
    const std::optional<std::int64_t> version = file["version"].as_integer();
    if (file["format"].as_string() != kStateFormat || !version) refuse_as_damaged();
    if (version != kStateVersion) {
        refuse(formatted("has format version {}, and this program reads version {}", *version, kStateVersion),
               "resume it with the ccminer that wrote it, or name another file");
    }
    if (file["search"].as_string() != fingerprint_) {
        refuse("belongs to another search",
               "give the same message or contract, tests and --shard as before, or name another file");
    }

    // They are strings, because many JSON tools round a number of more than 53 bits.
    const auto number = [this](const json::Value& value) {
        const std::optional<std::uint64_t> parsed = parse_unsigned(value.as_string().value_or(""));
        if (!parsed) refuse_as_damaged();
        return *parsed;
    };
    seed_ = number(file["seed"]);
    const NonceSpace space = puzzle_.space(seed_, shard);
    progress_ = {.searched = number(file["searched"]),
                 .record = static_cast<unsigned>(number(file["record"]))};
    if (progress_.searched > space.size() || progress_.record > goal.top_score()) refuse_as_damaged();

    for (const json::Value& saved : file["results"].items()) {
        const std::uint64_t position = number(saved["position"]);
        if (position >= progress_.searched) refuse_as_damaged();
        const Message message = space.message_at(position);
        results_.push_back({position, message, reference_hash(puzzle_.pow, message)});
        if (!goal.is_result(results_.back().digest, 0)) refuse_as_damaged();
        ++progress_.found;
        progress_.last_result = position;
    }
    if (file["checksum"].as_string() != checksum()) refuse_as_damaged();
}

std::string StateFile::checksum() const {
    std::string numbers = formatted("{} {} {}", seed_, progress_.searched, progress_.record);
    for (const SearchResult& result : results_) numbers += formatted(" {}", result.position);
    return sha256_of_text(numbers);
}

void StateFile::save() {
    if (const std::string present = read(); !present.empty() && present != on_disk_) {
        refuse("has been changed by another process", "give each process a file of its own");
    }
    json::Value results = json::array();
    for (const SearchResult& result : results_) {
        results.push(result_json(puzzle_, result).set("position", std::to_string(result.position)));
    }
    const json::Value file = json::object({{"format", kStateFormat},
                                           {"version", kStateVersion},
                                           {"search", fingerprint_},
                                           {"seed", std::to_string(seed_)},
                                           {"searched", std::to_string(progress_.searched)},
                                           {"record", std::to_string(progress_.record)},
                                           {"results", results},
                                           {"checksum", checksum()}});
    std::string text = file.dump(2) + '\n';
    if (text != on_disk_) replace_file(path_, text);
    on_disk_ = std::move(text);
}

void StateFile::refuse(std::string_view cause, std::string_view remedy) const {
    throw UsageError(formatted("the state file {} {}; {}", printable(path_), cause, remedy));
}

void StateFile::refuse_as_damaged() const {
    refuse("is damaged, or is no state file",
           "it has been left as it is: restore a copy, or name another file to start afresh");
}

}  // namespace ccminer
