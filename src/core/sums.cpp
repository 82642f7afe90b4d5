#include "core/sums.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "core/parse.hpp"

namespace balls {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

// It is exactly 0 at the multiples of 180, so that "7 at 90" points straight up.
double sineOfDegrees(double degrees) {
  const double turned = std::remainder(degrees, 360);
  return std::sin(std::copysign(std::min(std::abs(turned), 180 - std::abs(turned)), turned) *
                  radiansPerDegree) +
         0.0;
}

double cosineOfDegrees(double degrees) {
  return sineOfDegrees(90 - degrees);
}

// By recursive descent. Text that is no sum has the value NaN, which every operation hands on.
class SumReader {
 public:
  explicit SumReader(std::string_view text) : rest_(text) {}

  double whole() {
    const double value = terms();
    return trimmed(rest_).empty() ? value : NAN;
  }

 private:
  bool takes(std::initializer_list<std::string_view> spellings) {
    rest_ = trimmed(rest_);
    const auto* found = std::ranges::find_if(spellings, [&](auto own) { return rest_.starts_with(own); });
    if (found != spellings.end()) rest_.remove_prefix(found->size());
    return found != spellings.end();
  }

  // NOLINTBEGIN(misc-no-recursion): no deeper than the text is long
  double terms() {
    for (double value = factors();;) {
      const bool adds = takes({"+"});
      if (!adds && !takes({"-", "−"})) return value;
      value += adds ? factors() : -factors();
    }
  }

  double factors() {
    for (double value = power();;) {
      const bool multiplies = takes({"*", "×", "·"});
      if (!multiplies && !takes({"/", "÷"})) return value;
      value = multiplies ? value * power() : value / power();
    }
  }

  double power() {
    if (takes({"-", "−"})) return -power();
    const double base = atom();
    if (!takes({"^"})) return base;
    const double exponent = power();
    return std::isnan(base + exponent) ? NAN : std::pow(base, exponent);
  }

  double bracketed() {
    const double value = takes({"("}) ? terms() : NAN;
    return takes({")"}) ? value : NAN;
  }

  double atom() {
    static const std::map<std::string_view, double (*)(double)> functions{
        {"sin", sineOfDegrees},
        {"cos", cosineOfDegrees},
        {"tan", [](double x) { return sineOfDegrees(x) / cosineOfDegrees(x); }},
        {"asin", [](double x) { return std::asin(x) / radiansPerDegree; }},
        {"acos", [](double x) { return std::acos(x) / radiansPerDegree; }},
        {"atan", [](double x) { return std::atan(x) / radiansPerDegree; }},
        {"sqrt", [](double x) { return std::sqrt(x); }},
        {"exp", [](double x) { return std::exp(x); }},
        {"ln", [](double x) { return std::log(x); }}};
    if (takes({"pi", "π"})) return std::numbers::pi;
    for (const auto& [name, function] : functions) {
      if (takes({name})) return function(bracketed());
    }
    return rest_.starts_with('(') ? bracketed() : number();
  }
  // NOLINTEND(misc-no-recursion)

  double number() {
    std::size_t end = std::min(rest_.find_first_not_of("0123456789."), rest_.size());
    if (end + 1 < rest_.size() && rest_[end] == 'e')
      end = std::min(rest_.find_first_not_of("0123456789", end + 2), rest_.size());
    const double value = toNumber(rest_.substr(0, end)).value_or(NAN);
    rest_.remove_prefix(end);
    takes({"°"});
    return value;
  }

  std::string_view rest_;
};

}  // namespace

std::optional<double> valueOfSum(std::string_view text) {
  constexpr std::size_t longestSum = 200;
  if (const std::optional<double> number = toNumber(text); number || text.size() > longestSum) return number;
  const double value = SumReader(lowerCase(text)).whole();
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

double parseSum(std::string_view text, double minimum, double maximum) {
  const std::optional<double> value = valueOfSum(text);
  return value && *value >= minimum && *value <= maximum ? *value : parseNumber(text, minimum, maximum);
}

glm::dvec2 unitAtAngle(double degrees) {
  return {cosineOfDegrees(degrees), sineOfDegrees(degrees)};
}

std::optional<glm::dvec2> vectorAtAngle(std::string_view text) {
  for (const std::string_view word : {" at ", "@"}) {
    const std::size_t place = text.find(word);
    if (place == std::string_view::npos) continue;
    const auto size = valueOfSum(text.substr(0, place)), angle = valueOfSum(text.substr(place + word.size()));
    if (size && angle) return *size * unitAtAngle(*angle);
  }
  return {};
}

}  // namespace balls
