#include "monitor/http/page.h"

asm(R"(
    .pushsection .rodata
ccminer_page_html:
    .incbin "monitor/http/page.html"
    .byte 0
    .popsection
)");

extern "C" [[gnu::visibility("hidden")]] const char ccminer_page_html[];

namespace ccminer {

std::string_view status_page() {
    return ccminer_page_html;
}

}  // namespace ccminer
