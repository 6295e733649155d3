// --scan: every hit in a range of one header's nonces.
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

}  // namespace

ExitCode run_scan(const Session& session) {
    const Settings& settings = session.settings;
    const Target target = scan_target(settings);
    const NonceRange range = settings.nonces.value_or(NonceRange{0, kNonceCount});
    const SearchRequest request{settings.pow(), NonceSpace(settings.header, range), Goal{target},
                                settings.first_only ? 1 : SearchRequest::kAll};
    json::Value nonces = json::array();

    const auto conclude = [&](const SearchProgress& end) {
        const bool is_cut_short = end.found < request.count && end.searched < range.count;
        if (settings.json) {
            session.output.print_json(result_object(settings.algorithm, request.pow)
                                          .set("target", target.hex())
                                          .set("first", range.first)
                                          .set("count", is_cut_short ? end.searched : range.count)
                                          .set("nonces", nonces));
        }
        if (is_cut_short) {
            log::notice("To continue: --nonces {}:{}", range.first + end.searched,
                        range.count - end.searched);
        }
    };
    run_search(session, request, [&](const SearchUpdate& update) {
        std::string lines;
        for (const SearchResult& result : update.results) {
            if (settings.json) {
                nonces.push(result.message.nonce());
            } else {
                lines += formatted("{}\n", result.message.nonce());
            }
        }
        if (!lines.empty()) session.output.print(lines);
        if (update.is_last) conclude(update.progress);
    });
    return ExitCode::ok;
}

}  // namespace ccminer
