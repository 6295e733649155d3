#include "util/json.h"

#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/text_checks.h"

namespace ccminer::json {
namespace {

ParseError refusal_of(std::string_view text, const ParseOptions& options = {}) {
    try {
        ADD_FAILURE() << "accepted: " << parse(text, options).dump();
    } catch (const ParseError& error) {
        return error;
    }
    return ParseError("");
}

TEST(Json, ReadsEachTypeOnlyAsItself) {
    const Value value = parse(R"({"n": 4, "x": 0.5, "whole": 4.0, "s": "4", "b": true, "list": [1, null]})");
    EXPECT_EQ(value["n"].as_integer(), 4);
    EXPECT_EQ(value["n"].as_number(), 4.0);
    EXPECT_EQ(value["whole"].as_integer(), 4);
    EXPECT_EQ(value["s"].as_string(), "4");
    EXPECT_EQ(value["b"].as_bool(), true);
    EXPECT_FALSE(value["x"].as_integer() || value["s"].as_number() || value["n"].as_string() ||
                 value["n"].as_bool());
    EXPECT_NE(value["n"], value["s"]);
    EXPECT_EQ(value["list"].items(), (std::vector<Value>{1, nullptr}));
    EXPECT_EQ(value.members().at(2).key, "whole");
}

TEST(Json, WhatIsMissingReadsAsNull) {
    const Value value = parse(R"({"a": [1], "nothing": null})");
    EXPECT_TRUE(value["b"]["c"][3].is_null());
    EXPECT_TRUE(value["a"][1].is_null());
    EXPECT_TRUE(value[0].is_null());
    EXPECT_TRUE(value.contains("nothing"));
    EXPECT_FALSE(value.contains("b"));
    EXPECT_TRUE(value["a"].members().empty());
}

TEST(Json, BuildsValidTextFromAnyInput) {
    Value value =
        object({{"text", "a\"\n\xff\xed\xa0\x80\xc3\xa9"}, {"nan", NAN}, {"none", std::optional<int>()}});
    value.set("k\xfe", array({0.1, UINT64_MAX, -1, false}).push(INFINITY));
    EXPECT_EQ(value.dump(),
              R"({"text":"a\"\n��é","nan":null,"none":null,"k�":[0.1,1.84467440737096e19,-1,false,null]})");
    EXPECT_EQ(array({1}).dump(2), "[\n  1\n]");
    EXPECT_THROW(Value(1).push(2), std::logic_error);
    EXPECT_THROW(array().set("a", 2), std::logic_error);
}

TEST(Json, TakesHugeIntegersAsNumbers) {
    const Value value = parse("[100000000000000000000, 7]");
    EXPECT_EQ(value[0].as_number(), 1e20);
    EXPECT_EQ(value[1].as_integer(), 7);
}

TEST(Json, NamesTheLineAndCauseButNeverQuotesTheText) {
    const ParseError error = refusal_of("{\n\"pass\": hunter\n}");
    EXPECT_EQ(error.line, 2);
    EXPECT_STREQ(error.what(), "invalid token");
    EXPECT_TRUE(test::contains(refusal_of("").what(), "empty"));
    EXPECT_TRUE(
        test::contains(refusal_of(R"({"a":1,"a":2})", {.refuse_duplicate_keys = true}).what(), "duplicate"));
}

TEST(Json, LimitsDepthButNotBracketsInStrings) {
    EXPECT_EQ(parse(R"([["\"[[[["]])", {.max_depth = 2})[0][0], "\"[[[[");
    EXPECT_TRUE(test::contains(refusal_of("[[[1]]]", {.max_depth = 2}).what(), "more than 2 levels"));
    EXPECT_TRUE(test::contains(refusal_of(std::string(1'000'000, '[')).what(), "depth"));
}

}  // namespace
}  // namespace ccminer::json
