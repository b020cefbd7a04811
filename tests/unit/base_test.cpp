#include <gtest/gtest.h>

#include "base/full/requirement.h"
#include "base/line_formats.h"
#include "base/paths.h"
#include "base/quoting.h"
#include "base/secrets.h"
#include "base/version.h"

namespace accel {
namespace {

TEST(Requirement, ArbitraryEqualityTakesOneWord) {
  EXPECT_TRUE(parse_requirement("torch === 2.5-custom")->admits("2.5-custom"));
  EXPECT_FALSE(parse_requirement("torch=== > 0").has_value());
}

TEST(Text, SortsNumbersByValue) {
  Strings words = split("cuda-12.10 cuda-9.2 cuda-12.9 cuda");
  sort_naturally(words);
  EXPECT_EQ(join(words, " "), "cuda cuda-9.2 cuda-12.9 cuda-12.10");
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  EXPECT_EQ(suggestion("cdua", split("cpu cuda")), "; did you mean cuda?");
  EXPECT_EQ(suggestion("banana", split("cpu cuda")), "");
}

TEST(Text, QuotedWordsKeepTheirBlanks) {
  EXPECT_EQ(quoted_words(R"(-I"/a b" '-L/c' d)"), Strings({"-I/a b", "-L/c", "d"}));
}

TEST(Text, AnExcerptStaysShortAndKeepsItsLettersWhole) {
  const string of_binary = excerpt(string(100, '\xff'));
  EXPECT_EQ(of_binary.size(), 243U);
  EXPECT_EQ(excerpt(of_binary), of_binary);
  EXPECT_EQ(excerpt(string(239, 'a') + "\xc3\xa9 and more"), string(239, 'a') + "...");
  EXPECT_EQ(excerpt("one\rtwo \x1b[0m three\n"), "one two three");
}

TEST(LineFormats, AnAssignmentReadsTheSameHoweverItIsSpaced) {
  for (const string_view text : {"cuda='12.4'", "x = 1\r\n  cuda :  Optional[str]=\"12.4\" # note\r\n",
                                 "# cuda = '9'\rcuda = 12.4\rmycuda = 1"}) {
    EXPECT_EQ(assigned_value(text, "cuda"), "12.4") << text;
  }
}

TEST(LineFormats, ADefinitionIsNotAMention) {
  EXPECT_EQ(defined_value("// #define V 1\n#if V > 2\n#define VV 3\n # define\tV (4) /* x */\r\n", "V"), "4");
}

TEST(Version, ReadsAsFarAsThereAreNumbers) {
  EXPECT_EQ(text_of(parse_version_numbers("8.2.RC1")), "8.2");
  EXPECT_EQ(text_of(parse_version_numbers("6.1.40092-038")), "6.1.40092");
  EXPECT_FALSE(parse_version("v1"));
  EXPECT_FALSE(parse_version("99999999999999999999"));
}

TEST(Version, ComparesByTheNumbersThatWereAskedFor) {
  EXPECT_EQ(Version(12, 4, 131).compare(Version(12)), 0);
  EXPECT_LT(Version(12, 9).compare(Version(12, 10)), 0);
  EXPECT_GT(Version(525, 105, 17).compare(Version(525, 60, 13)), 0);
}

TEST(Quoting, KeepsTextAsText) {
  EXPECT_EQ(posix_shell_quoted("it's $x"), R"('it'\''s $x')");
  EXPECT_EQ(posix_shell_quoted(""), "''");
  EXPECT_EQ(cmake_quoted("${x}\"\\\n"), R"("\${x}\"\\\n")");
  EXPECT_EQ(c_quoted("a\"?\n1"), R"("a\042\077\0121")");
  EXPECT_EQ(json_quoted("\xc3\xa9\xff\x01\xed\xa0\x80"), "\"\xc3\xa9\\udcff\\u0001\\udced\\udca0\\udc80\"");
  EXPECT_EQ(printable("\x1b[31mred\x1b[0m\x07\xff\r\n"), "red\\x07\\xff\n");
}

TEST(Paths, WildcardsLeaveHiddenFilesAlone) {
  EXPECT_TRUE(matches_wildcards("cuda-12.4", "cuda-[0-9]*"));
  EXPECT_FALSE(matches_wildcards("cuda-old", "cuda-[0-9]*"));
  EXPECT_FALSE(matches_wildcards(".node1.json", "*.json"));
}

TEST(Secrets, AUrlShowsItsSchemeAndHost) {
  const StringMap shown = {
      {"https://me:word@host/a", "https://***@host/***"},
      {"(https://host:8443/t/word/conda-forge), then", "(https://host:8443/***), then"},
      {"https://host?sig=word", "https://host/***"},
      {"https://me:a/word@host/b", "https://***"},
      {"https://me:12/word@host/b", "https://***"},
      {"https://[::1]/word https://host/", "https://[::1]/*** https://host/"},
      {"git+https://word@example.org/me/ops.git@v1", "git+https://***@example.org/me/ops.git@v1"},
      {"file:///srv/mirror", "file:///srv/mirror"},
      {"https://public.example/whl/cu124?word", "https://public.example/whl/cu124?***"},
  };
  Secrets secrets;
  secrets.allow_urls({"public.example/whl/"});
  for (const auto& [text, expected] : shown) {
    EXPECT_EQ(secrets.hidden_in(text), expected);
    EXPECT_EQ(secrets.hidden_in(expected), expected);
  }
}

TEST(Secrets, FlagsShowWhatIsKnownToBeHarmless) {
  const char* harmless =
      "-O2 -DN=1 -DFAST=ON -std=c++17 -march=native -I/passes=abc/include -isystem /a -Wl,-rpath=/b "
      "-gencode arch=compute_80,code=sm_80 --sysroot=/c";
  EXPECT_TRUE(are_harmless_flags(harmless));
  const StringMap shown = {
      {harmless, harmless},
      {"-DANY='a b' -g", "-DANY=*** -g"},
      {"-D ANY=word", "-D ANY=***"},
      {"/DANY=word", "/DANY=***"},
      {"-Xcompiler=-O2,-DANY=a,b", "-Xcompiler=-O2,-DANY=***"},
      {"--login word --other=word", "--login *** --other=***"},
  };
  for (const auto& [flags, expected] : shown) {
    Secrets secrets;
    secrets.add_setting("CXXFLAGS", flags);
    EXPECT_EQ(secrets.hidden_in(flags), expected);
    EXPECT_EQ(secrets.hidden_in("a word"), "a word");
  }
}

}  // namespace
}  // namespace accel
