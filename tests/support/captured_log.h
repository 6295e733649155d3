// The log's lines, and the text of errors, for tests that check what the user is told.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "util/log.h"

namespace ccminer::test {

/// Collects the log's lines for as long as it exists. Call take() only while no other thread writes to the
/// log.
class CapturedLog {
public:
    CapturedLog()
        : former_(log::set_sink(
              [this](log::Level /*level*/, std::string_view line) { text_.append(line) += '\n'; })) {}
    ~CapturedLog() { log::set_sink(former_); }
    CapturedLog(const CapturedLog&) = delete;
    CapturedLog& operator=(const CapturedLog&) = delete;

    /// Returns what was written since the last call.
    std::string take() { return std::exchange(text_, {}); }

private:
    std::string text_;
    log::Sink former_;
};

/// Returns the text of the exception that `attempt` must throw.
template <class Exception, class Attempt>
std::string thrown_text(const Attempt& attempt) {
    try {
        static_cast<void>(attempt());
    } catch (const Exception& error) {
        return error.what();
    }
    ADD_FAILURE() << "nothing was thrown";
    return "";
}

}  // namespace ccminer::test
