// Queries for the tests of their reader.
#pragma once

#include "search/address.h"
#include "search/query.h"
#include "tests/support/captured_log.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {

using Q = SearchQuery;
using QueryTexts = std::vector<std::pair<SearchQuery::Text SearchQuery::*, std::string>>;

inline SearchQuery query_of(SearchKind kind, const QueryTexts& texts) {
    SearchQuery query;
    query.kind = kind;
    for (const auto& [member, text] : texts) query.*member = text;
    return query;
}

}  // namespace ccminer::test
