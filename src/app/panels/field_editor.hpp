#pragma once

#include "app/panels/context.hpp"

namespace balls {

/// Rows for the fields of a table. What is typed becomes a Set, and a refusal stands under its row.
class FieldEditor {
 public:
  /// Changes one key, given as its path within the table, or throws Error.
  using Apply = std::function<void(Workspace&, const std::string& key, const std::string& text)>;

  /// For the tables at these paths of the scene, which all get each change. The first's fields are shown.
  /// Fields that are no part of the scene need `apply`, and their one path is only a name.
  FieldEditor(Workspace& space, std::vector<std::string> tables, Apply apply = {})
      : space_(&space), tables_(std::move(tables)), apply_(std::move(apply)) {}

  /// `prefix` leads to a field of an inner table, and ends in a dot.
  void draw(const Field& field, const std::string& prefix = "", std::string_view name = "");
  /// With a slider over part of its range.
  void drawWithSlider(const Field& field, Range part, const std::string& prefix = "",
                      std::string_view name = "");
  /// For a number that is off at 0: with a box to tick, which gives it a value that suits the scene.
  void drawWithSwitch(const Field& field, double (*whenOn)(const Session&));
  /// Sets a key in each table.
  void send(const std::string& key, const std::string& text);
  /// Makes a change for each table, whose refusal goes under this key.
  void send(const std::string& key, std::function<Set(const Session&, const std::string& table)> change);
  /// Makes any other change likewise.
  void attempt(const std::string& key, Workspace::Change change);
  void drawRefusal(const std::string& key);

 private:
  [[nodiscard]] std::string pathOf(const std::string& key) const { return tables_.front() + "." + key; }
  void drawNumbers(const Field& field, const std::string& key, const std::vector<double>& numbers);
  void drawWord(const Field& field, const std::string& key, const Word& word);
  void drawColour(const std::string& key, const Word& word);
  void drawText(const Field& field, const std::string& key);
  void drawValue(const Field& field, const std::string& key);

  Workspace* space_;
  std::vector<std::string> tables_;
  Apply apply_;
};

}  // namespace balls
