// The second line of a frame of XYZ: a comment, or pairs of key=value.
#pragma once

#include <map>

#include "io/frames/frame.hpp"

namespace balls {

class XyzHeader {
 public:
  /// Any text will do. A value may stand in quotes, or in brackets of any depth.
  explicit XyzHeader(std::string_view line);

  [[nodiscard]] bool isExtended() const {
    return values_.contains("properties") || values_.contains("lattice");
  }
  /// None without Properties. A property of several numbers gives NAME.0, NAME.1 and so on.
  [[nodiscard]] std::vector<std::string> columns() const;
  [[nodiscard]] std::vector<std::string> groups() const;
  /// Gives the frame its size and its boundary, if there is a cell. Returns the lower left corner.
  glm::dvec2 readBox(BallFrame& frame, Warnings& warnings) const;
  void warnOfUnknown(Warnings& warnings) const;

 private:
  [[nodiscard]] std::string valueOf(const std::string& key) const;
  /// Those of a list, however it is bracketed and separated.
  [[nodiscard]] std::vector<std::string> itemsOf(const std::string& key) const;
  [[nodiscard]] std::vector<double> numbersOf(const std::string& key) const;

  std::string_view line_;
  std::map<std::string, std::string> values_;  // by their keys in lower case
  std::vector<std::string> keys_;              // as they are written
};

}  // namespace balls
