#include "readings/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace balls {
namespace {

// Commas separate keys.
std::string asKey(std::string text) {
  std::ranges::replace(text, ',', ' ');
  return text;
}

// Such as "Block 1: velocity in x".
std::string labelOfQuantity(std::string part, std::string_view what) {
  static const std::map<std::string_view, std::string_view> plain{
      {"x", "position in x"},          {"y", "position in y"},      {"vx", "velocity in x"},
      {"vy", "velocity in y"},         {"ax", "acceleration in x"}, {"ay", "acceleration in y"},
      {"force-x", "force in x"},       {"force-y", "force in y"},   {"momentum-x", "momentum in x"},
      {"momentum-y", "momentum in y"}, {"velocity", "speed"},       {"balls", "number of balls"},
      {"broken", "links broken"}};
  std::string words(plain.contains(what) ? plain.at(what) : what);
  std::ranges::replace(words, '-', ' ');
  if (!part.empty() && part[0] >= 'a' && part[0] <= 'z') part[0] -= 'a' - 'A';
  return fmt::format("{}: {}", part, words);
}

// Each key, and all of it that comes before each of its dots.
std::unordered_set<std::string_view> partsNamedBy(std::span<const std::string> keys) {
  std::unordered_set<std::string_view> parts(keys.size());
  for (const std::string_view key : keys) {
    parts.insert(key);
    for (std::size_t dot = key.find('.'); dot != std::string_view::npos; dot = key.find('.', dot + 1))
      parts.insert(key.substr(0, dot));
  }
  return parts;
}

}  // namespace

Sheet::Sheet(std::span<const std::string> keys)
    : keys_(keys), isWhole_(std::ranges::count(keys, everything) > 0), wanted_(partsNamedBy(keys)) {}

bool Sheet::wants(const std::string& part) const {
  return isWhole_ || wanted_.contains(asKey(part));
}

bool Sheet::wantsUnder(const std::string& start, std::string_view words) const {
  return isWhole_ || std::ranges::any_of(keys_, [&, own = asKey(start)](const std::string& key) {
           return key.starts_with(own) && key.find(words, own.size()) != std::string::npos;
         });
}

void Sheet::put(std::string key, std::string label, std::string_view unit, double value,
                std::size_t smoothing) {
  readings.push_back({{asKey(std::move(key)), std::move(label), unit}, value, smoothing});
}

void Sheet::putOf(const std::string& part, std::string_view what, std::string_view unit, double value,
                  std::size_t smoothing) {
  put(fmt::format("{}.{}", part, what), labelOfQuantity(part, what), unit, value, smoothing);
}

void Sheet::putIfWanted(const std::string& part, std::string_view what, std::string_view unit, double value,
                        std::size_t smoothing) {
  if (wants(fmt::format("{}.{}", part, what))) putOf(part, what, unit, value, smoothing);
}

}  // namespace balls
