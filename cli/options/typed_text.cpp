#include "cli/options/typed_text.h"

#include <algorithm>

#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// The zero-width space, the word joiner and the byte order mark come along from web pages and editors.
constexpr std::string_view kInvisible[] = {"\r", "\u200b", "\u2060", "\ufeff"};
constexpr std::string_view kNoBreakSpace = "\u00a0";
constexpr std::string_view kTypographicDashes[] = {"\u2010", "\u2011", "\u2013", "\u2014", "\u2212"};
constexpr std::pair<std::string_view, std::string_view> kTypographicQuotes[] = {
    {"\u201c", "\u201d"}, {"\u201d", "\u201d"}, {"\u2018", "\u2019"}};

const Option* option_with_letter(char letter) {
    const std::vector<const Option*> options = all_options();
    const auto found = std::ranges::find(options, letter, &Option::letter);
    return found == options.end() ? nullptr : *found;
}

/// getopt reads -userpass=u:secret as the user "serpass=u:secret", and user names are shown.
void check_for_missing_dash(std::string_view word) {
    const std::string_view name = word.substr(1, word.find('=') - 1);
    const bool has_value = name.size() + 1 < word.size();
    const auto is_meant = [&](const Option* option) {
        return option->name == name || (has_value && option->name.starts_with(name));
    };
    if (name == "password") throw UsageError("there is no -password; use --pass");
    if (name.size() >= 3 && std::ranges::any_of(all_options(), is_meant)) {
        throw UsageError(formatted("-{0} lacks a dash; write --{0}", name));
    }
}

/// getopt reads -Psecret as -P and then -s with the value "ecret".
void check_for_capital_p(std::string_view word) {
    const auto is_switch = [](char letter) {
        const Option* option = option_with_letter(letter);
        return option != nullptr && option->is_switch();
    };
    // The last letter of a group may take the next word as its value.
    if (word.starts_with("-P") && !std::ranges::all_of(word.substr(1, word.size() - 2), is_switch)) {
        throw UsageError("-P is --protocol-dump and takes no value; a password follows a small -p");
    }
}

std::string_view without_typographic_quotes(std::string_view text) {
    for (const auto& [opening, closing] : kTypographicQuotes) {
        if (text.size() > opening.size() && text.starts_with(opening) && text.ends_with(closing)) {
            return text.substr(opening.size(), text.size() - opening.size() - closing.size());
        }
    }
    return text;
}

/// As in -o "stratum+tcp://pool:3333 -u wallet -p secret".
bool holds_further_options(const Option& option, std::string value) {
    std::ranges::replace_if(
        value, [](char c) { return c == '\t' || c == '\n'; }, ' ');
    const std::vector<std::string_view> words = split(value, ' ');
    // "rig -old" is a fair name, although "-old" could be -o with its value.
    const bool is_name = option.value == "FILE" || option.value == "DIR" || option.value == "NAME";
    return std::any_of(words.begin() + 1, words.end(), [&](std::string_view word) {
        return option_spelled_by(word) != nullptr && (!is_name || word.size() == 2 || word.starts_with("--"));
    });
}

}  // namespace

const Option* option_spelled_by(std::string_view word) {
    if (word.starts_with("--")) return find_option(word.substr(2, word.find('=') - 2));
    const Option* option = word.size() >= 2 && word[0] == '-' ? option_with_letter(word[1]) : nullptr;
    // Any text may start with a dash and a letter, so a joined value counts only where it may be secret.
    return option != nullptr && (word.size() == 2 || option->holds_secret()) ? option : nullptr;
}

void check_option_word(std::string_view word) {
    if (std::ranges::any_of(kTypographicDashes,
                            [&](std::string_view dash) { return word.starts_with(dash); })) {
        throw UsageError(
            "an option starts with a typographic dash, as web pages set it; type - or -- afresh");
    }
    if (!word.starts_with('-') || word.starts_with("--")) return;
    check_for_missing_dash(word);
    check_for_capital_p(word);
    // getopt reads -u=wallet as the user "=wallet", whom a pool may accept and never pay.
    if (word.starts_with("-u=") || word.starts_with("-O=")) {
        throw UsageError(
            formatted("{0} takes its value without an equals sign: {0} VALUE", word.substr(0, 2)));
    }
}

std::string clean_value(const Option& option, std::string_view value) {
    if (option.value == "TEXT") return std::string(value);
    std::string text(value);
    for (const std::string_view invisible : kInvisible) text = replace_all(text, invisible, "");

    // A password may start or end with a space, and may hold anything that looks like an option.
    const bool has_password = option.trait == Option::Trait::password || option.trait == Option::Trait::login;
    if (has_password) {
        text.erase(text.find_last_not_of('\n') + 1);
    } else {
        text = trim(replace_all(text, kNoBreakSpace, " "));
    }
    text = std::string(without_typographic_quotes(text));

    const std::string shown = option.trait == Option::Trait::password ? ""
                              : has_password                          ? text.substr(0, text.find(':'))
                                                                      : text;
    if (holds_further_options(option, shown)) {
        throw UsageError("the value holds further options; put quotes around each value, not around several");
    }
    if (shown.starts_with("__cookie__:") && !option.holds_secret()) {
        throw UsageError("that is the content of a node's cookie file; give its path to --cookie-file");
    }
    if (option.value.starts_with("USER") && printable(shown, shown.size()) != valid_utf8(shown, '?')) {
        throw UsageError("the user name holds a line break or another control character; type it afresh");
    }
    return text;
}

}  // namespace ccminer
