// Checks that something is refused, and why.
#pragma once

#include "net/pool_context.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {

/// Returns the text of the exception that `attempt` must throw.
template <class Exception = PoolError, class Attempt>
std::string refusal(const Attempt& attempt) {
    try {
        std::ignore = attempt();
    } catch (const Exception& error) {
        return error.what();
    }
    ADD_FAILURE() << "nothing was thrown";
    return "";
}

}  // namespace ccminer::test
