// Settings from a command line that is written as one string.
#pragma once

#include <gtest/gtest.h>

#include "cli/settings.h"
#include "util/error.h"
#include "util/text.h"

namespace ccminer::test {

/// Words are split at each space. `line` is left as the process list would show it.
inline Settings settings_in_place(std::string& line) {
    std::vector<char*> arguments = {line.data()};
    for (char& c : line) {
        if (c != ' ') continue;
        c = '\0';
        arguments.push_back(&c + 1);
    }
    Settings settings = read_settings(arguments);
    std::ranges::replace(line, '\0', ' ');
    return settings;
}

inline Settings settings_of(std::string line) {
    return settings_in_place(line);
}

inline Settings dry_run(const std::string& options) {
    return settings_of("ccminer --dry-run " + options);
}

inline std::string refusal_of(const std::string& line) {
    try {
        static_cast<void>(settings_of(line));
    } catch (const UsageError& error) {
        return error.what();
    }
    return "(it was accepted)";
}

inline std::string notes_of(const Settings& settings) {
    std::string text;
    for (const Note& note : settings.notes) text += note.text + '\n';
    return text;
}

}  // namespace ccminer::test
