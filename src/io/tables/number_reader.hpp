#pragma once

#include <optional>
#include <string>

namespace balls {

/// Reads the cells of one table. A decimal comma is accepted. Beside decimal points it could as well mark
/// thousands, which is refused.
class NumberReader {
 public:
  /// With either decimal mark, and whatever the other cells have.
  static std::optional<double> guess(std::string cell);

  /// Throws Error unless it is a finite number.
  double operator()(const std::string& cell);
  /// After the last cell.
  void requireUnambiguous(char separator) const;

 private:
  std::string example_;
  bool surelyDecimal_ = false;
  bool sawComma_ = false;
  bool sawPoint_ = false;
};

}  // namespace balls
