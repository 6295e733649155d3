#include "cli/options/command_line.h"

#include <getopt.h>

#include <cctype>
#include <cstring>
#include <deque>

#include "cli/options/abbreviations.h"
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

std::string unknown_name_message(const GetoptTable& table, std::string_view argument) {
    // What follows '=' may be a password.
    const std::string name = printable(argument.substr(2, argument.find('=') - 2), 40);
    std::vector<std::string> longer;
    for (const Option* row : table.rows) {
        if (!name.empty() && row->name.starts_with(name)) longer.push_back(formatted("--{}", row->name));
    }
    if (!longer.empty()) return formatted("--{} is ambiguous; it could be {}", name, join(longer, ", "));
    const std::string_view nearest = nearest_option(name, table.rows);
    if (nearest.empty()) return formatted("unknown option --{}; --help lists the options", name);
    return formatted("unknown option --{}; did you mean --{}?", name, nearest);
}

std::string refusal_message(const GetoptTable& table, int code, std::string_view argument) {
    if (code == ':')
        return formatted("{} needs a value: {}", table.spelling(optopt), table.row_for(optopt).value);
    if (optopt == 0) return unknown_name_message(table, argument);
    if (optopt >= kFirstLongCode) return formatted("{} takes no value", table.spelling(optopt));
    return formatted("unknown option {}; --help lists the options", printable(table.spelling(optopt)));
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

/// A stray word may be the rest of a password that lacks its quotes, or a URL that lacks its -o.
std::string describe_stray(const CommandLine& line, char* word) {
    if (!line.assignments.empty() && line.assignments.back().option->holds_secret()) {
        blank_password(Option::Trait::password, word);
        return formatted("the extra word after the value of {}", line.assignments.back().place);
    }
    std::string description = formatted("the argument '{}'", printable(without_password(word), 80));
    blank_password(Option::Trait::url, word);
    return description;
}

/// A script with Windows line ends leaves a carriage return on its last word, which is often the login.
std::span<char*> without_carriage_return(std::span<char*> arguments) {
    const std::string_view last = arguments.size() > 1 ? arguments.back() : "";
    if (!last.ends_with('\r')) return arguments;
    if (last.size() == 1) return arguments.first(arguments.size() - 1);
    arguments.back()[last.size() - 1] = '\0';
    return arguments;
}

}  // namespace

CommandLine read_command_line(std::span<char*> arguments, std::vector<const Option*> rows) {
    arguments = without_carriage_return(arguments);
    const GetoptTable table(std::move(rows));
    CommandLine line;
    optind = 0;  // glibc's way to start afresh
    while (true) {
        const int code = getopt_long(static_cast<int>(arguments.size()), arguments.data(),
                                     table.letters.c_str(), table.names.data(), nullptr);
        if (code == -1) break;
        if (code == '?' || code == ':') {
            throw UsageError(refusal_message(table, code, arguments[static_cast<std::size_t>(optind - 1)]));
        }
        if (code == kStrayCode) {
            line.strays.push_back(describe_stray(line, optarg));
        } else {
            const Option& row = table.row_for(code);
            line.assignments.push_back({&row, take_value(row, arguments), table.spelling(code)});
        }
    }
    for (auto i = static_cast<std::size_t>(optind); i < arguments.size(); ++i) {
        line.strays.push_back(describe_stray(line, arguments[i]));
    }
    return line;
}

}  // namespace ccminer
