// Checks of text that show the whole text when they fail.
#pragma once

#include <gtest/gtest.h>

#include <string_view>

namespace ccminer::test {

inline testing::AssertionResult contains(std::string_view text, std::string_view part) {
    const bool found = text.find(part) != std::string_view::npos;
    return testing::AssertionResult(found) << "'" << part << "' is " << (found ? "" : "not ") << "in:\n"
                                           << text;
}

}  // namespace ccminer::test
