#include "io/tables/number_reader.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "core/parse.hpp"

namespace balls {

std::optional<double> NumberReader::guess(std::string cell) {
  std::ranges::replace(cell, ',', '.');
  if (cell.starts_with("−")) cell.replace(0, std::string_view("−").size(), "-");
  return toNumber(cell);
}

double NumberReader::operator()(const std::string& cell) {
  const std::size_t mark = cell.find(',');
  const bool comma = mark != std::string::npos;
  sawComma_ |= comma;
  sawPoint_ |= cell.find('.') != std::string::npos;
  if (sawComma_ && sawPoint_) {
    throw Error(
        "'{}': the file's numbers have both commas and points. Use one decimal mark, and none for thousands",
        cell);
  }
  const auto value = guess(cell);
  if (!value || !(std::abs(*value) <= FLT_MAX)) throw Error("expected a finite number, got '{}'", cell);
  if (comma) {
    surelyDecimal_ |= cell.size() - mark != 4 || std::abs(*value) < 1 || std::abs(*value) >= 1000;
    example_ = cell;
  }
  return *value;
}

void NumberReader::requireUnambiguous(char separator) const {
  if (!sawComma_ || surelyDecimal_ || separator == ';') return;
  throw Error(
      "the comma in '{}' could mark decimals or thousands. Use decimal points, and no mark for thousands",
      example_);
}

}  // namespace balls
