#include "api/page.h"

asm(R"(
    .pushsection .rodata
ccminer_page_html:
    .incbin "api/page.html"
    .byte 0
    .popsection
)");

extern "C" [[gnu::visibility("hidden")]] const char ccminer_page_html[];

namespace ccminer {

std::string_view status_page() {
    return ccminer_page_html;
}

}  // namespace ccminer
