#include "core/parse.hpp"

#include "fixture.hpp"

namespace balls::test {
using testing::HasSubstr;

TEST(Parse, CountsInEverySpelling) {
  for (const char* text : {"1000000", "1e6", "1M", "1_000_000", "1000k", "0.001G", " +1e6 "}) {
    EXPECT_EQ(parseCount(text, UINT64_MAX), 1'000'000U) << text;
  }
  EXPECT_EQ(parseCount("18446744073709551615", UINT64_MAX), UINT64_MAX);
}

TEST(Parse, BadCountsAreRefusedByName) {
  for (const char* text : {"-5", "1.5", "1.000", "12abc", "", "nan", "inf", "1e30", "1,000", "2001"}) {
    EXPECT_THAT(errorOf([&] { parseCount(text, 2000); }), HasSubstr(fmt::format("got '{}'", text)));
  }
}

TEST(Parse, NumbersMustBeInRange) {
  EXPECT_EQ(parseNumber("0.25", 0, 1), 0.25);
  for (const char* text : {"1.01", "-0.1", "nan", "0,5", "0.5x"}) {
    EXPECT_THAT(errorOf([&] { parseNumber(text, 0, 1); }), HasSubstr("from 0 to 1")) << text;
  }
  EXPECT_EQ(parseSize("1.5x2e1", 1, 100), glm::dvec2(1.5, 20));
}

TEST(Parse, SuggestsTheNearSpellingOrListsTheChoices) {
  EXPECT_THAT(suggestion("gravty", {"size", "gravity"}), HasSubstr("Did you mean 'gravity'?"));
  EXPECT_THAT(suggestion("banana", {"size", "gravity"}), HasSubstr("size, gravity"));
}

}  // namespace balls::test
