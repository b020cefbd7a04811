#include "base/json.h"

#include <gtest/gtest.h>

namespace accel {
namespace {

TEST(Json, UnknownIsNull) {
  EXPECT_EQ(write_json(Json().set("a", non_empty("")).set("b", Strings()).set("c", Json::boolean(true))),
            "{\n  \"a\": null,\n  \"b\": [],\n  \"c\": true\n}\n");
}

TEST(Json, AKeyIsNotTextThatLooksLikeOne) {
  const Json value = parse_json(R"({"note": "\"version\": \"1\"", "inner": {"version": "2"}, "version": "3"})").value;
  EXPECT_EQ(value["version"].as_text(), "3");
  EXPECT_EQ(value["inner"]["version"].as_text(), "2");
  EXPECT_FALSE(value["absent"]["version"].as_text());
}

TEST(Json, EscapesBecomeBytes) {
  EXPECT_EQ(parse_json(R"("\u00e9\ud83d\ude00\udcff\/\t")").value.text, "\xc3\xa9\xf0\x9f\x98\x80\xff/\t");
}

TEST(Json, WhatIsNotJsonIsRefused) {
  for (const char* text : {"", "{", "[1,]", "{\"a\" 1}", "{a: 1}", "\"a", "\"\\x\"", "tru", "1 2", "[1}"}) {
    EXPECT_TRUE(parse_json(text).error) << text;
  }
  EXPECT_TRUE(parse_json(string(100000, '[')).error);
}

}  // namespace
}  // namespace accel
