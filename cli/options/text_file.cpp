#include "cli/options/text_file.h"

#include <iconv.h>

#include <algorithm>
#include <system_error>

#include "cli/options/values.h"
#include "util/error.h"
#include "util/files.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

std::string read_limited_file(const std::string& path, std::string_view kind, std::size_t max_bytes) {
    std::string bytes;
    try {
        bytes = read_file(expand_home(path), max_bytes + 1);
    } catch (const std::system_error& error) {
        throw UsageError(formatted("cannot read the {} {}: {}", kind, printable(path), error.what()));
    }
    if (bytes.size() > max_bytes) {
        throw UsageError(formatted("{} is larger than {}, which is too large for a {}", printable(path),
                                   size_text(max_bytes), kind));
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

}  // namespace

std::string read_text_file(const std::string& path, std::string_view kind, std::size_t max_bytes) {
    std::string text = read_limited_file(path, kind, max_bytes);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) text = utf16_to_utf8(text, path);
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    return text;
}

}  // namespace ccminer
