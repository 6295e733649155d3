#include "cli/options/command_line.h"

#include <getopt.h>

#include <cctype>
#include <cstring>
#include <deque>

#include "cli/options/abbreviations.h"
#include "cli/options/other_miners.h"
#include "cli/options/typed_text.h"
#include "cli/search/subcommands.h"
#include "util/error.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr int kStrayCode = 1;
/// A long option's code is this plus its position in the table.
constexpr int kFirstLongCode = 256;

/// The option table in getopt_long's form.
struct GetoptTable {
    explicit GetoptTable(std::vector<const Option*> options) : rows(std::move(options)) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Option& row = *rows[i];
            if (row.letter != 0) letters += formatted("{}{}", row.letter, row.is_switch() ? "" : ":");
            if (row.name.empty()) continue;
            int value = row.is_switch() ? no_argument : required_argument;
            if (row.trait == Option::Trait::one_if_alone) value = optional_argument;
            // getopt_long prefers a whole name to a prefix, so an abbreviation that is listed as a name
            // keeps its meaning, whichever options share it now.
            std::vector<std::string>& own = spellings.emplace_back(reserved_abbreviations(row.name));
            own.emplace_back(row.name);
            for (const std::string& spelling : own) {
                names.push_back({spelling.c_str(), value, nullptr, kFirstLongCode + static_cast<int>(i)});
            }
        }
        names.push_back({});
    }

    [[nodiscard]] const Option& row_for(int code) const {
        if (code >= kFirstLongCode) return *rows[static_cast<std::size_t>(code - kFirstLongCode)];
        return **std::ranges::find(rows, code, &Option::letter);
    }

    [[nodiscard]] std::string spelling(int code) const {
        return code >= kFirstLongCode ? formatted("--{}", row_for(code).name)
                                      : formatted("-{}", static_cast<char>(code));
    }

    std::vector<const Option*> rows;
    std::string letters = "-:";  // keep the arguments' order, and leave the messages to us
    std::deque<std::vector<std::string>> spellings;
    std::vector<option> names;  // points into the spellings
};

/// The length of what could be a name, or a harmless word, at the start of the text.
std::size_t name_length(std::string_view text) {
    const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; };
    return static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_name) - text.begin());
}

std::string advice_on_unknown(const GetoptTable& table, const std::string& name) {
    if (const auto advice = equivalent_of(name)) return std::string(*advice);
    for (const Subcommand& subcommand : subcommands()) {
        if (!name.empty() && std::ranges::count(all_options(subcommand.sections), name, &Option::name) > 0) {
            return formatted("it belongs to a line that starts with: ccminer {}", subcommand.name);
        }
    }
    const std::string_view nearest = nearest_option(name, table.rows);
    return nearest.empty() ? "--help lists the options" : formatted("did you mean --{}?", nearest);
}

/// Whatever follows the name may be a password, even with nothing between the two.
std::string unknown_name_message(const GetoptTable& table, std::string_view word) {
    const std::string name(word.substr(2, std::min<std::size_t>(name_length(word) - 2, 40)));
    const bool is_foreign = equivalent_of(name).has_value();
    std::vector<std::string> longer;
    for (const Option* row : table.rows) {
        if (name.empty() || is_foreign) break;
        if (row->name == name ||
            (row->holds_secret() && name.starts_with(row->name) && nearest_option(name).empty())) {
            return formatted(
                "--{} is run together with what follows it; make each option and each value a word of "
                "its own",
                row->name);
        }
        if (row->name.starts_with(name)) longer.push_back(formatted("--{}", row->name));
    }
    if (!longer.empty()) return formatted("--{} is ambiguous; it could be {}", name, join(longer, ", "));
    return formatted("unknown option --{}; {}", name, advice_on_unknown(table, name));
}

std::string refusal_message(const GetoptTable& table, int code, std::string_view argument) {
    if (code == ':')
        return formatted("{} needs a value: {}", table.spelling(optopt), table.row_for(optopt).value);
    if (optopt == 0) return unknown_name_message(table, argument);
    if (optopt >= kFirstLongCode) return formatted("{} takes no value", table.spelling(optopt));
    const std::string letter = printable(table.spelling(optopt));
    return formatted("unknown option {}; {}", letter,
                     equivalent_of(letter.substr(1)).value_or("--help lists the options"));
}

/// The part of a value that is a password; empty if there is none.
std::string_view secret_part(Option::Trait trait, std::string_view value) {
    if (trait == Option::Trait::password) return value;
    if (trait == Option::Trait::url) {
        const std::size_t at = value.rfind('@');
        if (at == std::string_view::npos) return {};
        value = value.substr(0, at);
        const std::size_t first_colon = value.find(':');
        if (first_colon == value.find("://") && first_colon != std::string_view::npos) {
            value.remove_prefix(first_colon + 3);
        }
    }
    const std::size_t colon = value.find(':');
    return colon == std::string_view::npos ? std::string_view() : value.substr(colon + 1);
}

void blank_password(Option::Trait trait, char* value) {
    const std::string_view secret = secret_part(trait, value);
    if (!secret.empty()) std::memset(value + (secret.data() - value), 'x', secret.size());
}

/// Takes the value of the option that getopt_long has just returned.
std::string take_value(const Option& row, std::span<char*> arguments) {
    if (row.is_switch()) return "";
    if (optarg == nullptr) {
        // getopt_long finds an optional value only after '='. The old miners also took it as the next word.
        const auto next = static_cast<std::size_t>(optind);
        const std::string_view word = next < arguments.size() ? arguments[next] : "";
        if (word.empty() || (word.starts_with('-') && !word.starts_with("-1"))) return "1";
        ++optind;
        return std::string(word);
    }
    std::string value = optarg;
    if (row.holds_secret()) blank_password(row.trait, optarg);
    return value;
}

/// An empty variable, as in -u $USER -p secret, makes an option take the next option for its value.
void check_separate_value(const Assignment& use, CommandLine& line) {
    if (option_spelled_by(use.value) == nullptr) return;
    // Most pools ignore the password, so a rig with this slip does mine.
    if (use.option->trait == Option::Trait::password) {
        line.warnings.push_back(
            formatted("The password after {} looks like an option; is a variable empty?", use.place));
        return;
    }
    throw UsageError(
        formatted("{} needs a value, but another option follows it; is a variable empty?", use.place));
}

struct Stray {
    char* word;
    std::size_t position;
    std::size_t options_before;
};

bool lacks_password(const std::vector<Assignment>& uses) {
    const auto gives_password = [](const Assignment& use) {
        return use.option->holds_secret() && use.option->name != "proxy" &&
               !secret_part(use.option->trait, use.value).empty();
    };
    return std::ranges::any_of(uses, &Option::is_for_one_pool, &Assignment::option) &&
           std::ranges::none_of(uses, gives_password);
}

/// A stray word may be a password that lacks its option or its quotes, a URL with a login, or a key. It is
/// repeated only where it can be none of these, and is otherwise blanked.
std::string describe_stray(const std::vector<Assignment>& uses, const Stray& stray) {
    constexpr std::size_t kMaxShown = 24;
    const std::string word = stray.word;
    const Assignment* before = stray.options_before > 0 ? &uses[stray.options_before - 1] : nullptr;
    std::string description = formatted("argument {}", stray.position);
    if (word.find("://") != std::string::npos) {
        description += " (a URL without -o)";
    } else if (before != nullptr && (before->option->holds_secret() || before->option->is_login())) {
        description = formatted("the extra word after the value of {}", before->place);
    } else if (before != nullptr && before->option->letter == 'P') {
        description = formatted("the word after {} (a password follows a small -p)", before->place);
    } else if (before != nullptr && before->option->name == "constructor-args") {
        description =
            "--constructor-args takes one word of hex, as cast abi-encode prints it, so the next word";
    } else if (name_length(word) == word.size() && word.size() <= kMaxShown && !lacks_password(uses)) {
        return formatted("the argument '{}'", word);
    }
    blank_password(Option::Trait::password, stray.word);
    return description;
}

/// A script with Windows line ends leaves a carriage return on its last word, and so does a variable that is
/// set in one. clean_value() sees to those in values.
std::span<char*> without_carriage_returns(std::span<char*> arguments) {
    if (arguments.size() > 1 && std::string_view(arguments.back()) == "\r")
        return arguments.first(arguments.size() - 1);
    for (char*& word : arguments) {
        const std::string_view text = word;
        if (text.ends_with('\r') && (text.starts_with('-') || &word == &arguments.back()))
            word[text.size() - 1] = '\0';
    }
    return arguments;
}

}  // namespace

CommandLine read_command_line(std::span<char*> arguments, std::vector<const Option*> rows) {
    arguments = without_carriage_returns(arguments);
    const GetoptTable table(std::move(rows));
    CommandLine line;
    std::vector<Stray> strays;
    const auto add_stray = [&](std::size_t position) {
        strays.push_back({arguments[position], position, line.assignments.size()});
    };
    const auto next = [] { return static_cast<std::size_t>(std::max(optind, 1)); };
    optind = 0;  // glibc's way to start afresh
    while (next() < arguments.size()) {
        check_option_word(arguments[next()]);
        const int code = getopt_long(static_cast<int>(arguments.size()), arguments.data(),
                                     table.letters.c_str(), table.names.data(), nullptr);
        if (code == -1) break;
        const char* last_word = arguments[next() - 1];
        if (code == '?' || code == ':') throw UsageError(refusal_message(table, code, last_word));
        if (code == kStrayCode) {
            const Assignment* before = line.assignments.empty() ? nullptr : &line.assignments.back();
            if (before != nullptr && before->option->trait == Option::Trait::adds_items) {
                line.assignments.push_back({before->option, last_word, before->place});
            } else {
                add_stray(next() - 1);
            }
            continue;
        }
        const Option& row = table.row_for(code);
        line.assignments.push_back({&row, take_value(row, arguments), table.spelling(code)});
        if (!row.is_switch() && optarg == last_word) check_separate_value(line.assignments.back(), line);
    }
    for (std::size_t position = next(); position < arguments.size(); ++position) add_stray(position);
    for (const Stray& stray : strays) line.strays.push_back(describe_stray(line.assignments, stray));
    return line;
}

}  // namespace ccminer
