#include "cli/options/typed_text.h"

#include <algorithm>

#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::string_view kTypographicDashes[] = {"\u2010", "\u2011", "\u2013", "\u2014", "\u2212"};
constexpr std::pair<std::string_view, std::string_view> kTypographicQuotes[] = {
    {"\u201c", "\u201d"}, {"\u201d", "\u201d"}, {"\u2018", "\u2019"}};

const Option* option_with_letter(char letter) {
    const std::vector<const Option*> options = all_options();
    const auto found = std::ranges::find(options, letter, &Option::letter);
    return found == options.end() ? nullptr : *found;
}

bool is_switch_letter(char letter) {
    const Option* option = option_with_letter(letter);
    return option != nullptr && option->is_switch();
}

std::string_view without_typographic_quotes(std::string_view text) {
    for (const auto& [opening, closing] : kTypographicQuotes) {
        if (text.size() > opening.size() && text.starts_with(opening) && text.ends_with(closing)) {
            return text.substr(opening.size(), text.size() - opening.size() - closing.size());
        }
    }
    return text;
}

/// Returns whether one pair of quotes has enclosed several options, as in -o "pool:3333 -u wallet -p secret".
bool holds_further_options(const Option& option, std::string value) {
    std::ranges::replace_if(
        value, [](char c) { return c == '\t' || c == '\n'; }, ' ');
    const std::vector<std::string_view> words = split(value, ' ');
    // "rig -old" is a plausible name, although "-old" could be -o with the value "ld".
    const bool is_name = option.value == "FILE" || option.value == "DIR" || option.value == "NAME";
    return std::any_of(words.begin() + 1, words.end(), [&](std::string_view word) {
        return option_spelled_by(word) != nullptr && (!is_name || word.size() == 2 || word.starts_with("--"));
    });
}

}  // namespace

const Option* option_spelled_by(std::string_view word) {
    if (word.starts_with("--")) return find_option(word.substr(2, word.find('=') - 2));
    const Option* option = word.size() >= 2 && word[0] == '-' ? option_with_letter(word[1]) : nullptr;
    // Any text may start with a dash and a letter. So a word such as "-psecret" counts as an option only if
    // that option's value may be secret.
    return option != nullptr && (word.size() == 2 || option->holds_secret()) ? option : nullptr;
}

void check_option_word(std::string_view word) {
    const auto starts_word = [&](std::string_view dash) { return word.starts_with(dash); };
    if (std::ranges::any_of(kTypographicDashes, starts_word))
        throw UsageError(
            "an option starts with a typographic dash, as web pages set it; type - or -- afresh");
    if (!word.starts_with('-') || word.starts_with("--")) return;

    // getopt would read -userpass=u:secret as the user "serpass=u:secret", and the log shows user names.
    const std::string_view name = word.substr(1, word.find('=') - 1);
    const bool has_value = name.size() + 1 < word.size();
    const auto is_meant = [&](const Option* option) {
        return option->name == name || (has_value && option->name.starts_with(name));
    };
    if (name.size() >= 3 && std::ranges::any_of(all_options(), is_meant))
        throw UsageError(formatted("-{0} lacks a dash; write --{0}", name));
    if (name == "password") throw UsageError("there is no -password; use --pass");

    // It would read -u=wallet as the user "=wallet", whom a pool may accept and never pay.
    if (has_value && (name == "u" || name == "O"))
        throw UsageError(formatted("-{0} takes its value without an equals sign: -{0} VALUE", name));

    // It would read -Psecret as -P and then -s with the value "ecret", which an error message would repeat.
    if (word.starts_with("-P") && !std::ranges::all_of(word.substr(1, word.size() - 2), is_switch_letter))
        throw UsageError("-P is --protocol-dump and takes no value; a password follows a small -p");
}

std::string clean_value(const Option& option, std::string_view value) {
    if (option.value == "TEXT") return std::string(value);
    std::string text = replace_all(without_invisible_characters(value), "\r", "");

    // A password may start or end with a space, and may hold anything that looks like an option.
    const bool has_password = option.trait == Option::Trait::password || option.trait == Option::Trait::login;
    if (has_password) {
        text.erase(text.find_last_not_of('\n') + 1);
    } else {
        text = trim(replace_all(text, "\u00a0", " "));  // U+00A0 is the no-break space.
    }
    text = std::string(without_typographic_quotes(text));

    // The checks look only at the part that logs and monitors would show.
    const std::string shown = option.trait == Option::Trait::password ? ""
                              : has_password                          ? text.substr(0, text.find(':'))
                                                                      : text;
    if (holds_further_options(option, shown)) {
        throw UsageError("the value holds further options; put quotes around each value, not around several");
    }
    // A node's cookie file holds "__cookie__:PASSWORD".
    if (shown.starts_with("__cookie__:") && !option.holds_secret()) {
        throw UsageError("that is the content of a node's cookie file; give its path to --cookie-file");
    }
    // These two differ only in that printable() drops control characters.
    if (option.value.starts_with("USER") && printable(shown, shown.size()) != valid_utf8(shown, '?')) {
        throw UsageError("the user name holds a line break or another control character; type it afresh");
    }
    return text;
}

}  // namespace ccminer
