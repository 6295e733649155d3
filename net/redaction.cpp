#include "net/redaction.h"

#include <utf8cpp/utf8/unchecked.h>

#include <algorithm>
#include <vector>

#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// The ways to write one character, in lower case and with the longest first. Encoders differ in which
/// characters they escape, so the character itself is always among them.
using Spellings = std::vector<std::string>;

Spellings literal_spellings(std::string_view character) {
    return {to_lower(character)};
}

Spellings json_spellings(std::string_view character) {
    std::u16string units;
    utf8::unchecked::utf8to16(character.begin(), character.end(), std::back_inserter(units));
    std::string escape;
    for (const unsigned unit : units) escape += formatted("\\u{:04x}", unit);
    return {escape, '\\' + to_lower(character), to_lower(character)};
}

Spellings percent_spellings(std::string_view character) {
    std::string escape;
    for (const char byte : character) escape += formatted("%{:02x}", byte & 0xff);
    return {escape, to_lower(character)};
}

/// Returns the length of the secret's spelling at the start of the text, or 0 if the text starts otherwise.
std::size_t length_of_secret(std::string_view text, const std::vector<Spellings>& secret) {
    std::size_t length = 0;
    for (const Spellings& character : secret) {
        const auto found = std::ranges::find_if(character, [&](const std::string& spelling) {
            return text.substr(length).starts_with(spelling);
        });
        if (found == character.end()) return 0;
        length += found->size();
    }
    return length;
}

}  // namespace

std::string redacted(std::string_view text, std::string_view secret) {
    std::vector<std::vector<Spellings>> forms;
    for (const auto spellings_of : {literal_spellings, json_spellings, percent_spellings}) {
        std::vector<Spellings>& form = forms.emplace_back();
        for (auto next = secret.begin(); next != secret.end();) {
            const auto start = next;
            utf8::unchecked::next(next);
            form.push_back(spellings_of({start, next}));
        }
    }

    const std::string lower = to_lower(text);
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        std::size_t length = 0;
        for (const auto& form : forms)
            length = std::max(length, length_of_secret(std::string_view(lower).substr(at), form));
        result += length > 0 ? "***" : text.substr(at, 1);
        at += std::max<std::size_t>(length, 1);
    }
    return result;
}

}  // namespace ccminer
