// TOML into a scene, by the scene's field tables. It is strict: an unknown key is an error, and every Error
// names the key and its place.
#pragma once

#include "io/file_reader.hpp"

namespace balls {

/// Keys such as "components.drum.rotate", with their values as in a scene file. Text needs no quotes, and an
/// empty value takes an optional key away. Lists go by name, or by index from 0. All are read together, so
/// their order matters only if one key comes twice.
struct Set {
  Assignments values;

  Set() = default;
  explicit Set(Assignments all) : values(std::move(all)) {}
  template <typename Value>
  Set(std::string key, const Value& value) : values{{std::move(key), fmt::format("{}", value)}} {}

  /// Those at or under this key.
  [[nodiscard]] Set under(std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const { return !under(key).values.empty(); }
};

/// One value, written as for Set, into a field that is no table.
void readInto(const Field& field, const std::string& text);
void readInto(Scene& scene, std::string_view toml, const FileReader& readFile);
void readInto(Scene& scene, const Set& set, const FileReader& readFile);

}  // namespace balls
