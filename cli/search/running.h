// What every search of the command line has in common: the devices, the monitors and the progress.
#pragma once

#include "cli/commands/commands.h"
#include "cli/search/progress.h"

namespace ccminer {

/// Runs the request with the settings' devices and monitors.
SearchProgress run_search(const Session& session, SearchRequest request, const SearchBackground& background,
                          const Search::Listener& listener);

/// Returns the exit code of a search that has ended. If there is no result, it logs what ran out.
[[nodiscard]] ExitCode outcome_of(const Session& session, const SearchRequest& request,
                                  const SearchProgress& end);

}  // namespace ccminer
