// Options as people type and paste them. A slip often puts a password where a message would repeat it, so
// nothing here quotes the text that it refuses.
#pragma once

#include "cli/options/option.h"

namespace ccminer {

/// The option that a word spells, as "-p", "--pass" or "--pass=x" do. Null for any other word.
[[nodiscard]] const Option* option_spelled_by(std::string_view word);

/// For a word that stands where an option may. Throws UsageError if getopt would misread it.
void check_option_word(std::string_view word);

/// The value without what copying and pasting adds: carriage returns, invisible characters, typographic
/// quotes and surrounding space. A TEXT stays as it is. Throws UsageError if it holds further options, or
/// cannot be a login.
[[nodiscard]] std::string clean_value(const Option& option, std::string_view value);

}  // namespace ccminer
