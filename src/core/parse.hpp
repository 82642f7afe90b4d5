// Numbers and words as users type them, whatever the locale. Each parser throws Error for bad text.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace balls {

std::string_view trimmed(std::string_view text);
inline constexpr auto lowerLetter = [](char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
};
std::string lowerCase(std::string_view text);

/// Trimmed, and without the empty ones.
std::vector<std::string> splitAtCommas(std::string_view text);

/// The whole text as a number, which may be infinite or NaN.
std::optional<double> toNumber(std::string_view text);

double parseNumber(std::string_view text, double minimum, double maximum);

/// A whole number such as 1000, 1_000, 1e3, 1k or 2.5M.
std::uint64_t parseCount(std::string_view text, std::uint64_t maximum, std::uint64_t minimum = 0);

/// Two numbers, as in 16x9.
glm::dvec2 parseSize(std::string_view text, double minimum, double maximum);

/// #rrggbb as 0xFFRRGGBB.
std::uint32_t parseColour(std::string_view text);

bool isNearSpelling(std::string_view word, std::string_view choice);
std::optional<std::string_view> nearestSpelling(std::string_view word,
                                                const std::vector<std::string_view>& choices);

/// " Did you mean ...?" for a near spelling, or else the list of choices.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& choices);

std::size_t parseChoiceIndex(std::string_view text, const std::vector<std::string_view>& names);

/// `names` are in the order of the enum's values.
template <typename Enum>
Enum parseChoice(std::string_view text, const std::vector<std::string_view>& names) {
  return static_cast<Enum>(parseChoiceIndex(text, names));
}

/// 1234567 as "1,234,567".
std::string withCommas(std::uint64_t number);

/// Runs `action`, and puts `context` in front of the message of any Error.
template <typename Action>
auto inContext(std::string_view context, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error("{}: {}", context, error.what());
  }
}

}  // namespace balls
