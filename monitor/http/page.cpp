#include "monitor/http/page.h"

#include "util/text.h"

// The assembler embeds each file as a C string.
asm(R"(
    .pushsection .rodata
ccminer_status_page:
    .incbin "monitor/http/page.html"
    .byte 0
ccminer_status_style:
    .incbin "monitor/http/page.css"
    .byte 0
ccminer_status_script:
    .incbin "monitor/http/page.js"
    .byte 0
    .popsection
)");

extern "C" [[gnu::visibility("hidden")]] const char ccminer_status_page[];
extern "C" [[gnu::visibility("hidden")]] const char ccminer_status_style[];
extern "C" [[gnu::visibility("hidden")]] const char ccminer_status_script[];

namespace ccminer {

std::string status_page() {
    const std::string styled = replace_all(ccminer_status_page, "/* page.css */", ccminer_status_style);
    return replace_all(styled, "/* page.js */", ccminer_status_script);
}

}  // namespace ccminer
