#include "net/redaction.h"

#include <utf8cpp/utf8/unchecked.h>

#include <numeric>
#include <vector>

#include "util/text.h"

namespace ccminer {
namespace {

constexpr int kMaxEscapeLayers = 3;

/// What the start of a text stands for.
struct Reading {
    std::string meaning;
    std::size_t length;
};

std::optional<std::uint64_t> hex_after(std::string_view text, std::string_view opening, std::size_t digits) {
    if (!text.starts_with(opening) || text.size() < opening.size() + digits) return std::nullopt;
    return parse_unsigned(text.substr(opening.size(), digits), 16);
}

Reading character(std::uint64_t code_point, std::size_t length) {
    Reading reading{"", length};
    utf8::unchecked::append(static_cast<char32_t>(code_point), std::back_inserter(reading.meaning));
    return reading;
}

std::optional<Reading> read_html_entity(std::string_view text) {
    constexpr std::pair<std::string_view, char> kEntities[] = {
        {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}};
    for (const auto& [entity, meaning] : kEntities) {
        if (text.starts_with(entity)) return character(meaning, entity.size());
    }
    const std::size_t end = text.substr(0, 10).find(';');
    if (!text.starts_with("&#") || end == std::string_view::npos) return std::nullopt;
    const auto number =
        text[2] == 'x' ? hex_after(text, "&#x", end - 3) : parse_unsigned(text.substr(2, end - 2));
    return number ? std::optional(character(*number, end + 1)) : std::nullopt;
}

Reading read_start(std::string_view text) {
    if (const auto unit = hex_after(text, "\\u", 4)) {
        // JSON writes a character past U+FFFF as two halves of UTF-16.
        const auto second = *unit >> 10 == 0x36 ? hex_after(text.substr(6), "\\u", 4) : std::nullopt;
        return second ? character(0x10000 + ((*unit & 0x3ff) << 10 | (*second & 0x3ff)), 12)
                      : character(*unit, 6);
    }
    for (const std::string_view opening : {"\\x", "%"}) {
        if (const auto byte = hex_after(text, opening, 2))
            return {{static_cast<char>(*byte)}, opening.size() + 2};
    }
    if (text.size() > 1 && text[0] == '\\') return {{text[1]}, 2};
    return read_html_entity(text).value_or(Reading{{text[0]}, 1});
}

/// A text with some layers of escapes undone.
struct Unescaped {
    std::string text;
    std::vector<std::size_t> origins;  ///< where each byte, and the end, lay before any was undone
};

Unescaped unescaped(const Unescaped& outer) {
    Unescaped inner;
    for (std::size_t at = 0; at < outer.text.size();) {
        const auto [meaning, length] = read_start(std::string_view(outer.text).substr(at));
        inner.text += meaning;
        inner.origins.resize(inner.text.size(), outer.origins[at]);
        at += length;
    }
    inner.origins.push_back(outer.origins.back());
    return inner;
}

Unescaped as_written(std::string_view text) {
    Unescaped whole{std::string(text), std::vector<std::size_t>(text.size() + 1)};
    std::iota(whole.origins.begin(), whole.origins.end(), 0);
    return whole;
}

std::vector<Unescaped> layers_of(std::string_view text) {
    std::vector layers{as_written(text)};
    for (int i = 0; i < kMaxEscapeLayers; ++i) layers.push_back(unescaped(layers.back()));
    for (Unescaped& layer : layers) layer.text = to_lower(layer.text);
    return layers;
}

}  // namespace

std::string redacted(std::string_view text, std::string_view secret) {
    std::vector<bool> is_hidden(text.size());
    // A secret may itself look escaped, and is then partly undone together with the text around it.
    const std::vector<Unescaped> spellings = layers_of(secret);
    for (const auto& [layer, origins] : layers_of(text)) {
        for (const auto& [wanted, unused] : spellings) {
            for (auto at = layer.find(wanted); at < layer.size(); at = layer.find(wanted, at + 1)) {
                for (std::size_t i = origins[at]; i < origins[at + wanted.size()]; ++i) is_hidden[i] = true;
            }
        }
    }
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!is_hidden[i]) result += text[i];
        if (is_hidden[i] && (i == 0 || !is_hidden[i - 1])) result += "***";
    }
    return result;
}

}  // namespace ccminer
