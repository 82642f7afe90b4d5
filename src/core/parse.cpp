#include "core/parse.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>
#endif

namespace balls {
namespace {

// Apple's library reads only whole numbers.
#ifdef __cpp_lib_to_chars
using std::from_chars;
#else
template <typename Number>
auto from_chars(const char* first, const char* end, Number& value) {
  if constexpr (std::is_integral_v<Number>) {
    return std::from_chars(first, end, value);
  } else {
    return fast_float::from_chars(first, end, value);
  }
}
#endif

template <typename Number>
std::optional<Number> fromWholeText(std::string_view text) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, failure] = from_chars(text.data(), end, value);
  return failure == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  const auto first = text.find_first_not_of(blank);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blank) - first + 1);
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lowerLetter);
  return lower;
}

std::vector<std::string> splitAtCommas(std::string_view text) {
  std::vector<std::string> parts;
  for (std::size_t from = 0, end = 0; from < text.size(); from = end + 1) {
    end = std::min(text.find(',', from), text.size());
    if (const auto part = trimmed(text.substr(from, end - from)); !part.empty()) parts.emplace_back(part);
  }
  return parts;
}

std::optional<double> toNumber(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return fromWholeText<double>(text);
}

double parseNumber(std::string_view text, double minimum, double maximum) {
  const auto value = toNumber(text);
  if (!value || !(*value >= minimum && *value <= maximum)) {
    throw Error("expected a number from {:g} to {:g}, got '{}'", minimum, maximum, text);
  }
  return *value;
}

std::uint64_t parseCount(std::string_view text, std::uint64_t maximum, std::uint64_t minimum) {
  std::string digits(trimmed(text));
  std::erase(digits, '_');
  for (const auto& [suffix, exponent] : {std::pair{'k', '3'}, {'K', '3'}, {'M', '6'}, {'G', '9'}}) {
    if (!digits.ends_with(suffix)) continue;
    digits.back() = 'e';
    digits += exponent;
  }

  auto count = fromWholeText<std::uint64_t>(digits);
  if (const auto value = toNumber(digits); !count && value && *value >= 0 && *value < 0x1p63) {
    // "1.000" is a thousand in much of the world, so a point needs an exponent or a suffix with it.
    const bool ambiguous =
        digits.find('.') != std::string::npos && digits.find_first_of("eE") == std::string::npos;
    if (*value == std::floor(*value) && !ambiguous) count = static_cast<std::uint64_t>(*value);
  }
  if (!count || *count > maximum) {
    throw Error("expected a whole number from 0 to {}, such as 1000, 1e6 or 2.5M, got '{}'",
                withCommas(maximum), text);
  }
  if (*count < minimum) throw Error("expected at least {}", minimum);
  return *count;
}

glm::dvec2 parseSize(std::string_view text, double minimum, double maximum) {
  const auto cross = text.find_first_of("xX");
  if (cross == std::string_view::npos) throw Error("expected WIDTHxHEIGHT, such as 16x9, got '{}'", text);
  return {parseNumber(text.substr(0, cross), minimum, maximum),
          parseNumber(text.substr(cross + 1), minimum, maximum)};
}

std::uint32_t parseColour(std::string_view text) {
  std::uint32_t value = 0;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(&text[1], &text[1] + 6, value, 16).ptr != &text[1] + 6) {
    throw Error("expected a colour such as #ff8800, got '{}'", text);
  }
  return 0xFF000000 | value;
}

bool isNearSpelling(std::string_view word, std::string_view choice) {
  return editDistance(lowerCase(word), choice) <= std::min<std::size_t>(1 + word.size() / 4, 3);
}

std::optional<std::string_view> nearestSpelling(std::string_view word,
                                                const std::vector<std::string_view>& choices) {
  const std::string lower = lowerCase(word);
  const auto nearest =
      std::ranges::min_element(choices, {}, [&](auto choice) { return editDistance(lower, choice); });
  return nearest != choices.end() && isNearSpelling(word, *nearest) ? std::optional(*nearest) : std::nullopt;
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& choices) {
  const auto nearest = nearestSpelling(word, choices);
  return nearest ? fmt::format(" Did you mean '{}'?", *nearest)
                 : fmt::format(" The choices are: {}.", fmt::join(choices, ", "));
}

std::size_t parseChoiceIndex(std::string_view text, const std::vector<std::string_view>& names) {
  const auto found = std::ranges::find(names, lowerCase(trimmed(text)));
  if (found == names.end()) throw Error("'{}' is not known here.{}", text, suggestion(text, names));
  return static_cast<std::size_t>(found - names.begin());
}

std::string withCommas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

}  // namespace balls
