#include <gtest/gtest.h>

#include "base/json.h"
#include "base/quoting.h"
#include "base/settings.h"
#include "base/version.h"
#include "host/files.h"
#include "host/writing.h"

namespace accel {
namespace {

TEST(Text, SortsNumbersByValue) {
  Words words = split("cuda-12.10 cuda-9.2 cuda-12.9 cuda");
  sort_naturally(words);
  EXPECT_EQ(join(words, " "), "cuda cuda-9.2 cuda-12.9 cuda-12.10");
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  EXPECT_EQ(suggestion("cdua", split("cpu cuda")), "; did you mean cuda?");
  EXPECT_EQ(suggestion("banana", split("cpu cuda")), "");
}

TEST(Text, QuotedWordsKeepTheirBlanks) {
  EXPECT_EQ(quoted_words(R"(-I"/a b" '-L/c' d)"), Words({"-I/a b", "-L/c", "d"}));
}

TEST(Settings, AnAssignmentReadsTheSameHoweverItIsSpaced) {
  for (const View text : {"cuda='12.4'", "x = 1\r\n  cuda :  Optional[str]=\"12.4\" # note\r\n",
                          "# cuda = '9'\rcuda = 12.4\rmycuda = 1"}) {
    EXPECT_EQ(assigned_value(text, "cuda"), "12.4") << text;
  }
}

TEST(Settings, ADefinitionIsNotAMention) {
  EXPECT_EQ(defined_value("// #define V 1\n#if V > 2\n#define VV 3\n # define\tV (4) /* x */\r\n", "V"), "4");
}

TEST(Version, ReadsAsFarAsThereAreNumbers) {
  EXPECT_EQ(Version("8.2.RC1").text(), "8.2");
  EXPECT_EQ(Version("6.1.40092-038").text(), "6.1.40092");
  EXPECT_FALSE(Version("v1").known());
  EXPECT_FALSE(Version("99999999999999999999").known());
}

TEST(Version, ComparesByTheNumbersThatWereAskedFor) {
  EXPECT_EQ(Version("12.4.131").compare(Version("12")), 0);
  EXPECT_LT(Version("12.9").compare(Version("12.10")), 0);
  EXPECT_GT(Version("525.105.17").compare(Version("525.60.13")), 0);
}

TEST(Quoting, KeepsTextAsText) {
  EXPECT_EQ(shell_quoted("it's $x"), R"('it'\''s $x')");
  EXPECT_EQ(shell_quoted(""), "''");
  EXPECT_EQ(cmake_quoted("${x}\"\\\n"), R"("\${x}\"\\\n")");
  EXPECT_EQ(c_quoted("a\"?\n1"), R"("a\042\077\0121")");
  EXPECT_EQ(json_quoted("\xc3\xa9\xff\x01\xed\xa0\x80"), "\"\xc3\xa9\\udcff\\u0001\\udced\\udca0\\udc80\"");
  EXPECT_EQ(printable("\x1b[31mred\x1b[0m\x07\xff\r\n"), "red\\x07\\xff\n");
}

TEST(Json, UnknownIsNull) {
  EXPECT_EQ(Json().set("a", View("")).set("b", Words()).set("c", Json::literal("true")).dump(),
            "{\n  \"a\": null,\n  \"b\": [],\n  \"c\": true\n}");
}

TEST(Files, TellAbsentFromUnreadable) {
  const host::ScratchFolder scratch;
  EXPECT_TRUE(host::read_text(scratch.path + "/absent").absent);
  EXPECT_FALSE(host::read_text(scratch.path).absent);
  EXPECT_EQ(host::read_text(scratch.path).problem, "is not a regular file");
}

TEST(Files, ScanFindsAMarkerAcrossBlocks) {
  const host::ScratchFolder scratch;
  for (size_t padding = 65520; padding < 65540; ++padding) {
    host::write_file(scratch.path + "/file", string(padding, '.') + "MARK1234....");
    Words seen;
    host::scan_file(scratch.path + "/file", "MARK", 4, [&](View text) { return seen.emplace_back(text).empty(); });
    EXPECT_EQ(seen, Words({"1234"})) << padding;
  }
}

}  // namespace
}  // namespace accel
