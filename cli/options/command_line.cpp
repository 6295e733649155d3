#include "cli/options/command_line.h"

#include <getopt.h>

#include <cctype>
#include <cstring>

#include "cli/options/other_miners.h"
#include "cli/options/typed_text.h"
#include "cli/search/subcommands.h"
#include "util/error.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// What getopt_long returns for an argument that is not an option.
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
            names.push_back({row.name.data(), value, nullptr, kFirstLongCode + static_cast<int>(i)});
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

    /// Returns what to use in place of another miner's option. A subcommand gets no such advice, since it
    /// lacks the options that the advice names.
    [[nodiscard]] std::optional<std::string_view> advice_on_foreign(std::string_view name) const {
        return rows == all_options() ? equivalent_of(name) : std::nullopt;
    }

    std::vector<const Option*> rows;
    // "-:" makes getopt_long keep the arguments in their order, and print no messages itself.
    std::string letters = "-:";
    std::vector<option> names;  // Each points to a row's name, which is a literal and so ends with a NUL.
};

std::string advice_on_unknown(const GetoptTable& table, const std::string& name) {
    if (const auto advice = table.advice_on_foreign(name)) return std::string(*advice);
    for (const Subcommand& subcommand : subcommands()) {
        if (!name.empty() && std::ranges::count(all_options(subcommand.sections), name, &Option::name) > 0) {
            return formatted("it belongs to a line that starts with: ccminer {}", subcommand.name);
        }
    }
    const std::string_view nearest = nearest_option(name, table.rows);
    return nearest.empty() ? "--help lists the options" : formatted("did you mean --{}?", nearest);
}

/// Returns the error for a long option that is unknown or ambiguous. It repeats only the name, because what
/// follows the name may be a password, even with nothing between the two.
std::string unknown_name_message(const GetoptTable& table, std::string_view word) {
    const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; };
    const std::string_view start = word.substr(2, 40);
    const std::string name(start.begin(), std::ranges::find_if_not(start, is_in_name));
    const bool is_foreign = table.advice_on_foreign(name).has_value();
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
                     table.advice_on_foreign(letter.substr(1)).value_or("--help lists the options"));
}

/// Returns the part of a value that is a password, or an empty view if there is none.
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

/// Checks a value that was an argument of its own. If a shell variable is empty, as in -u $NAME -p secret, an
/// option takes the next option as its value.
void check_separate_value(const Assignment& use, CommandLine& line) {
    if (option_spelled_by(use.value) == nullptr) return;
    // Most pools ignore the password, so such a rig does mine, and it only gets a warning.
    if (use.option->trait == Option::Trait::password) {
        line.warnings.push_back(
            formatted("The password after {} looks like an option; is a variable empty?", use.place));
        return;
    }
    throw UsageError(
        formatted("{} needs a value, but another option follows it; is a variable empty?", use.place));
}

/// Removes the carriage return that a script with Windows line ends leaves on the last word of a line, or on
/// an option in a variable. clean_value() removes those in values.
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
    const auto add_stray = [&](std::size_t position) {
        line.strays.push_back({position, line.assignments.empty() ? "" : line.assignments.back().place});
        blank_password(Option::Trait::password, arguments[position]);
    };
    const auto next = [] { return static_cast<std::size_t>(std::max(optind, 1)); };
    optind = 0;  // This makes glibc's getopt start afresh.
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
    return line;
}

}  // namespace ccminer
