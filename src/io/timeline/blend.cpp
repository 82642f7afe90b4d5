#include "io/timeline/blend.hpp"

#include "io/scene_writer.hpp"

namespace balls {
namespace {

struct Numbers {
  std::vector<double> values{};
  std::string form{};
};

Numbers listed(const std::vector<Numbers>& parts) {
  Numbers all;
  for (const Numbers& part : parts) {
    all.values.insert(all.values.end(), part.values.begin(), part.values.end());
    all.form += (all.form.empty() ? "" : ", ") + part.form;
  }
  return {all.values, "[" + all.form + "]"};
}

Numbers one(double value) {
  return {{value}, "{}"};
}
Numbers two(glm::dvec2 value) {
  return {{value.x, value.y}, "[{}, {}]"};
}

template <typename Item>
Numbers many(const std::vector<Item>& items, Numbers (*each)(Item)) {
  std::vector<Numbers> parts(items.size());
  std::ranges::transform(items, parts.begin(), each);
  return listed(parts);
}

// A gravity and a range always come as a pair, however they were written.
Numbers numbersIn(const Field& field) {
  return std::visit(
      Overloaded{
          [](double* value) { return one(*value); },
          [](std::uint64_t* value) { return one(static_cast<double>(*value)); },
          [](std::uint32_t* value) { return one(*value); }, [](glm::dvec2* value) { return two(*value); },
          [](glm::uvec2* value) { return two(*value); },
          [](Range* range) {
            return two({range->low, range->high});
          },
          [](const Gravity& own) {
            return two({*own.across, 0.0 - *own.down});
          },
          [](Region* region) {
            return many({region->low, region->high}, two);
          },
          [](std::vector<double>* values) { return many(*values, one); },
          [](Points* points) { return many(*points, two); },
          [](const Word& word) {
            if (!word.text.starts_with('#') || word.takesList) return Numbers();
            const std::uint32_t colour = parseColour(word.text);
            return Numbers{{1.0 * (colour >> 16 & 255), 1.0 * (colour >> 8 & 255), 1.0 * (colour & 255)}};
          },
          [](const auto& /*other*/) { return Numbers(); }},
      field.member);
}

}  // namespace

std::optional<Blend> Blend::between(const Field& from, const Field& to,
                                    std::span<const std::string> element) {
  const Numbers first = numbersIn(from), last = numbersIn(to);
  if (last.values.empty() || first.values.size() != last.values.size() || to.isAbsent ||
      from.member.index() != to.member.index())
    return {};
  // A key that is left out starts from 0 where that means the same.
  if (from.isAbsent && to.key != "rotate" && to.key != "trail-length" && to.key != "close-up") return {};
  Blend blend;
  const bool isWhole = std::holds_alternative<std::uint64_t*>(to.member) ||
                       std::holds_alternative<std::uint32_t*>(to.member) ||
                       std::holds_alternative<glm::uvec2*>(to.member);
  blend.kind_ = std::holds_alternative<Word>(to.member)     ? Kind::colour
                : isWhole                                   ? Kind::whole
                : to.key == "zoom" || to.key == "time-rate" ? Kind::ratio
                                                            : Kind::real;
  blend.from_ = first.values;
  blend.to_ = last.values;
  blend.form_ = last.form;
  blend.end_ = last.values.size();
  for (std::size_t width = last.form.starts_with("[[") ? 2 : 1; const std::string& word : element) {
    blend.first_ += width * parseCount(word, last.values.size());
    blend.end_ = std::min(blend.first_ + std::exchange(width, 1), last.values.size());
  }
  return blend;
}

std::vector<double> Blend::numbersOf(const Field& field) {
  return numbersIn(field).values;
}

std::vector<double> Blend::among(std::vector<double> whole, double share) const {
  const std::vector<double> own = numbersAt(share);
  whole.resize(own.size());
  for (std::size_t k = first_; k < end_; ++k) whole[k] = own[k];
  return whole;
}

std::string Blend::ownTextAt(double share) const {
  const std::vector<double> own = numbersAt(share);
  if (ownsAll()) return textOf(own);
  return end_ - first_ == 1 ? numberText(own[first_])
                            : fmt::format("[{}, {}]", numberText(own[first_]), numberText(own[first_ + 1]));
}

std::vector<double> Blend::numbersAt(double share) const {
  std::vector<double> values = to_;
  for (std::size_t k = 0; k < values.size() && share < 1; ++k) {
    values[k] = kind_ == Kind::ratio ? from_[k] * std::pow(to_[k] / from_[k], share)
                                     : std::lerp(from_[k], to_[k], share);
    if (kind_ == Kind::whole || kind_ == Kind::colour) values[k] = std::round(values[k]);
  }
  return values;
}

std::string Blend::textOf(const std::vector<double>& values) const {
  if (kind_ == Kind::colour)
    return fmt::format("\"#{:06x}\"",
                       static_cast<std::uint32_t>((values[0] * 256 + values[1]) * 256 + values[2]));
  std::string text;
  for (auto value = values.begin(); const char letter : form_) {
    if (letter != '}') text += letter == '{' ? numberText(*value++) : std::string(1, letter);
  }
  return text;
}

}  // namespace balls
