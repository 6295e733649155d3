#include "util/out_of_memory.h"

#include <gtest/gtest.h>
#include <jansson.h>

#include <cstdlib>

#include "tests/support/text_checks.h"
#include "util/json.h"

namespace ccminer::test {
namespace {

void* malloc_up_to_a_page(std::size_t size) {
    return size <= 4096 ? std::malloc(size) : nullptr;
}

TEST(OutOfMemory, IsNotBlamedOnTheJsonText) {
    std::string long_list = "[0";
    for (int i = 0; i < 1000; ++i) long_list += ",0";
    json_set_alloc_funcs(malloc_up_to_a_page, std::free);
    EXPECT_THROW(static_cast<void>(json::parse(long_list + "]")), OutOfMemory);
    EXPECT_THROW(static_cast<void>(json::parse("[0,")), json::ParseError);
    json_set_alloc_funcs(std::malloc, std::free);
}

TEST(OutOfMemory, IsNamedAsACauseWhenAThreadCannotStart) {
    const std::system_error no_thread(EAGAIN, std::generic_category());
    EXPECT_TRUE(contains(failure_text(no_thread), "for lack of memory"));
    const std::system_error other(ENOENT, std::generic_category());
    EXPECT_STREQ(failure_text(other), other.what());
}

}  // namespace
}  // namespace ccminer::test
