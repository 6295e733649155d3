// --scan: every hit in a range of one header's nonces.
#include "cli/search/printing.h"
#include "cli/search/running.h"

namespace ccminer {
namespace {

Target scan_target(const Settings& settings) {
    const std::optional<Target> target =
        settings.target ? settings.target : Target::from_bits(settings.header.bits());
    if (target) return *target;
    throw UsageError(formatted("the header's bits, {:08x}, are no valid target; give one with --target",
                               settings.header.bits()));
}

/// Writes the JSON object in pieces, so that no hit stays in memory. `count` is known last, and comes last.
class ScanJson {
public:
    explicit ScanJson(const json::Value& known_at_first) : pending_(known_at_first.dump(2)) {
        pending_.replace(pending_.rfind('\n'), std::string::npos, ",\n  \"nonces\": [");
    }

    [[nodiscard]] std::string with_nonce(std::uint32_t nonce) {
        return formatted("{}\n    {}", std::exchange(pending_, ","), nonce);
    }

    [[nodiscard]] std::string ending(std::uint64_t count) const {
        return formatted("{}],\n  \"count\": {}\n}}\n", pending_ == "," ? "\n  " : pending_, count);
    }

private:
    std::string pending_;  ///< what goes before the next nonce
};

}  // namespace

ExitCode run_scan(const Session& session) {
    const Settings& settings = session.settings;
    const Target target = scan_target(settings);
    const NonceRange range = settings.nonces.value_or(NonceRange{0, kNonceCount});
    const SearchRequest request{settings.pow(), NonceSpace(settings.header, range), Goal{target},
                                settings.first_only ? 1 : SearchRequest::kAll};
    ScanJson json(
        result_object(settings.algorithm, request.pow).set("target", target.hex()).set("first", range.first));

    run_search(session, request, {}, [&](const SearchUpdate& update) {
        std::string text;
        for (const SearchResult& result : update.results) {
            const std::uint32_t nonce = result.message.nonce();
            text += settings.json ? json.with_nonce(nonce) : formatted("{}\n", nonce);
        }
        const SearchProgress& end = update.progress;
        const bool is_cut_short = end.found < request.count && end.searched < range.count;
        if (update.is_last && settings.json) text += json.ending(is_cut_short ? end.searched : range.count);
        print_results(session, text);
        if (update.is_last && is_cut_short) {
            log::notice("To continue: --nonces {}:{}", range.first + end.searched,
                        range.count - end.searched);
        }
    });
    return ExitCode::ok;
}

}  // namespace ccminer
