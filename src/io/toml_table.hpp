#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/parse.hpp"
#include "core/scene.hpp"

namespace balls {

/// One table of a TOML file, read strictly: every Error names the file, line and key, and finish() refuses
/// the keys that nobody asked for. Each reader leaves its target alone if the key is absent.
class TomlTable {
 public:
  static TomlTable parse(std::string_view text, const std::string& fileName);

  [[nodiscard]] bool has(std::string_view key);
  [[nodiscard]] bool isList(std::string_view key);
  /// Fails if the key is absent, at a misspelling of it if there is one.
  void require(std::string_view key);
  /// Hands over a string, or a number or a pair of numbers ("AxB") as text.
  void text(std::string_view key, const std::function<void(std::string_view)>& take);
  void read(std::string_view key, std::string& value);
  void read(std::string_view key, bool& value);
  void read(std::string_view key, double& value, double least = -1e12, double most = 1e12);
  void read(std::string_view key, std::optional<double>& value, double least, double most);
  /// [x, y]
  void read(std::string_view key, glm::dvec2& value);
  void read(std::string_view key, std::vector<double>& numbers);
  /// [[x, y], ...]
  void read(std::string_view key, std::vector<glm::dvec2>& points);
  /// A number, or [low, high].
  void read(std::string_view key, Range& value, double least, double most);
  /// [[left, bottom], [right, top]]
  void read(std::string_view key, std::optional<Region>& value);

  template <typename Enum>
  void choose(std::string_view key, Enum& value, const std::vector<std::string_view>& names) {
    text(key, [&](std::string_view word) { value = parseChoice<Enum>(word, names); });
  }

  /// Reads [key] if it is there, or each [[key]], and finishes it.
  void table(std::string_view key, const std::function<void(TomlTable&)>& read);
  void tables(std::string_view key, const std::function<void(TomlTable&)>& read);

  /// At the key's line, or at the table's if the key is absent.
  [[noreturn]] void fail(std::string_view key, std::string_view message) const;
  void finish() const;

 private:
  struct State;
  explicit TomlTable(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace balls
