// Handles options as people really type and paste them. It removes what copying adds to a value, and refuses
// the mistakes that would otherwise mine for the wrong user or put a password in the log. No message here
// quotes a value, which may be a password.
#pragma once

#include "cli/options/option.h"

namespace ccminer {

/// Returns the option that a word such as "-p", "--pass" or "--pass=x" spells, or null for any other word.
[[nodiscard]] const Option* option_spelled_by(std::string_view word);

/// Checks an argument that stands where an option may stand. Throws UsageError if getopt would misread it.
void check_option_word(std::string_view word);

/// Returns the value without carriage returns, invisible characters, and typographic quotes or spaces around
/// it. The value of a TEXT option is returned unchanged. Throws UsageError if the value holds further options
/// or a node's cookie, or is a user name with a control character.
[[nodiscard]] std::string clean_value(const Option& option, std::string_view value);

}  // namespace ccminer
