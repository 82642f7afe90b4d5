#pragma once

#include <optional>

#include "compute/buffer.hpp"
#include "core/arrays.hpp"

namespace balls {

/// Saves state into named arrays, or restores it from them. Each class lists its state once, in a function
/// that serves both ways.
class Archive {
 public:
  static Archive saving(Arrays& arrays) { return {&arrays, &arrays}; }
  static Archive restoring(const Arrays& arrays) { return {nullptr, &arrays}; }

  [[nodiscard]] bool isRestoring() const { return target_ == nullptr; }

  [[nodiscard]] bool has(std::string_view name) const {
    const auto found = source_->find(fmt::format("state_{}", name));
    return found != source_->end() && !found->second.bytes.empty();
  }

  template <typename Number, typename Row>
  void rows(std::string_view name, std::vector<Row>& values) const {
    const std::string key = fmt::format("state_{}", name);
    if (isRestoring()) {
      values = rowsOf<Number, Row>(*source_, key);
    } else {
      (*target_)[key] = Array::of<Number>(values);
    }
  }

  /// As rows(), when their number is known.
  template <typename Number, typename Row>
  void fixedRows(std::string_view name, std::vector<Row>& values) const {
    const std::size_t count = values.size();
    rows<Number>(name, values);
    require(values.size() == count, name);
  }

  /// As fixedRows(), for an array that earlier snapshots lack. The values then stay as they are.
  template <typename Number, typename Row>
  void rowsIfStored(std::string_view name, std::vector<Row>& values) const {
    if (!isRestoring() || has(name)) fixedRows<Number>(name, values);
  }

  /// As rows(), for an array that a snapshot has only if it holds something.
  template <typename Number, typename Row>
  void rowsIfAny(std::string_view name, std::vector<Row>& values) const {
    if (isRestoring() ? has(name) : !values.empty()) rows<Number>(name, values);
  }

  /// One that an upgraded snapshot lacks keeps its initial value.
  template <typename Number>
  void value(std::string_view name, Number& number) const {
    if (isRestoring() && has("upgraded") && !has(name)) return;
    using Stored = std::conditional_t<std::is_same_v<Number, bool>, std::uint8_t, Number>;
    std::vector<Stored> one{static_cast<Stored>(number)};
    fixedRows<Stored>(name, one);
    number = static_cast<Number>(one.front());
  }

  /// As value(), for one that earlier snapshots lack.
  void valueIfStored(std::string_view name, auto& number) const {
    if (!isRestoring() || has(name)) value(name, number);
  }

  void value(std::string_view name, std::optional<double>& number) const {
    std::vector<double> noneOrOne(number ? 1 : 0, number.value_or(0));
    rows<double>(name, noneOrOne);
    number = noneOrOne.empty() ? std::nullopt : std::optional(noneOrOne.front());
  }

  /// Each element as a value of its own, named NAME_0, NAME_1 and so on.
  void eachValue(std::string_view name, auto& numbers) const {
    for (std::size_t k = 0; k < numbers.size(); ++k) value(fmt::format("{}_{}", name, k), numbers[k]);
  }
  void eachValueIfStored(std::string_view name, auto& numbers) const {
    if (!isRestoring() || has(fmt::format("{}_0", name))) eachValue(name, numbers);
  }
  /// The first `count` elements. Returns them, for checking.
  template <typename Number, typename Row>
  std::vector<Row> buffer(std::string_view name, const Buffer<Row>& memory, std::size_t count) const {
    std::vector<Row> values = isRestoring() ? std::vector<Row>(count) : memory.read(count);
    fixedRows<Number>(name, values);
    if (isRestoring()) memory.write(values);
    return values;
  }

  static void require(bool consistent, std::string_view name) {
    if (!consistent) throw Error("the snapshot is damaged: its '{}' does not agree with the rest", name);
  }
  /// For a whole number in an array of reals.
  static std::uint32_t indexBelow(double stored, std::size_t end, std::string_view name) {
    require(stored >= 0 && stored < static_cast<double>(end), name);
    return static_cast<std::uint32_t>(stored);
  }

 private:
  Archive(Arrays* target, const Arrays* source) : target_(target), source_(source) {}

  Arrays* target_;
  const Arrays* source_;
};

}  // namespace balls
