#include "cli/options/config_text.h"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "cli/options/values.h"
#include "util/error.h"
#include "util/files.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::size_t kMaxConfigBytes = 1 << 20;

std::string read_limited_file(const std::string& path, std::string_view kind, std::size_t max_bytes) {
    std::string bytes;
    try {
        bytes = read_file(expand_home(path), max_bytes + 1);
    } catch (const std::system_error& error) {
        throw UsageError(formatted("cannot read the {} {}: {}", kind, printable(path), error.what()));
    }
    if (bytes.size() > max_bytes) {
        throw UsageError(
            formatted("{} is larger than {}, so it is no {}", printable(path), size_text(max_bytes), kind));
    }
    return bytes;
}

std::string utf16_to_utf8(std::string bytes, const std::string& path) {
    std::string text(2 * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) != -1) {
        iconv(converter, &in, &in_left, &out, &out_left);
        iconv_close(converter);
    }
    text.resize(text.size() - out_left);
    if (in_left != 0) {
        throw UsageError(formatted("{}:{}: cannot decode this UTF-16 text; save the file as UTF-8",
                                   printable(path), 1 + std::ranges::count(text, '\n')));
    }
    return text;
}

/// The position of the quote that closes the string which opens at `start`.
std::size_t closing_quote(std::string_view text, std::size_t start) {
    std::size_t i = start + 1;
    while (i < text.size() && text[i] != '"') i += text[i] == '\\' ? 2 : 1;
    return i;
}

}  // namespace

std::string read_config_text(const std::string& path) {
    return read_text_file(path, "config file", kMaxConfigBytes);
}

std::string read_text_file(const std::string& path, std::string_view kind, std::size_t max_bytes) {
    std::string text = read_limited_file(path, kind, max_bytes);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) text = utf16_to_utf8(text, path);
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    return text;
}

std::string standard_key(std::string_view key) {
    std::string standard = to_lower(trim(key));
    if (!standard.empty()) std::replace(standard.begin() + 1, standard.end(), '_', '-');
    return standard;
}

std::vector<KeyLine> locate_keys(std::string_view json_text) {
    struct Container {
        std::string path;
        bool is_array;
        std::size_t position = 0;
    };
    std::vector<KeyLine> keys;
    std::vector<Container> open;
    std::string_view last_string;
    int line = 1;
    for (std::size_t i = 0; i < json_text.size(); ++i) {
        const char c = json_text[i];
        if (c == '\n') {
            ++line;
        } else if (c == '"') {
            const std::size_t end = closing_quote(json_text, i);
            last_string = json_text.substr(i + 1, end - i - 1);
            i = end;
        } else if (c == ':') {
            keys.push_back({formatted("{}/{}", open.back().path, standard_key(last_string)), line});
        } else if (c == ',') {
            ++open.back().position;
        } else if (c == '}' || c == ']') {
            open.pop_back();
        } else if ((c == '{' || c == '[') && open.empty()) {
            open.push_back({"", c == '['});
        } else if (c == '{' || c == '[') {
            const Container& outer = open.back();
            open.push_back(
                {outer.is_array ? formatted("{}/{}", outer.path, outer.position) : keys.back().path,
                 c == '['});
        }
    }
    return keys;
}

}  // namespace ccminer
