// Finding the parts of a scene by keys such as "components.drum.rotate", and saying in keys how two differ.
#pragma once

#include <map>

#include "io/part_names.hpp"
#include "model/scene.hpp"

namespace balls {

/// The words of a.b, a[b] or a."b.c".
std::vector<std::string> wordsOf(const std::string& key);

struct Located {
  std::string key;  ///< of this field alone, as a whole
  Field field;
  std::string parent;  ///< the key of its table
  Table table;
  std::vector<std::string> element;  ///< the words beyond the field, as in position.1
};

/// Finds keys in a scene, whose lists must keep their lengths and their names meanwhile.
class Locator {
 public:
  explicit Locator(Scene& scene) : scene_(&scene) {}

  /// The fields that a key reaches: several if parts share a name, and none if the scene has no such field
  /// now.
  std::vector<Located> operator()(const std::string& key);

 private:
  void locateIn(const Table& table, const std::string& parent, std::span<const std::string> words,
                std::vector<Located>& found);

  Scene* scene_;
  std::map<std::string, PartNames> lists_;  // by key
};

/// For a single key.
inline std::vector<Located> locate(Scene& scene, const std::string& key) {
  return Locator(scene)(key);
}

/// The keys under `parent` that turn one table into the other.
Assignments keysBetween(const Table& before, const Table& after, const std::string& parent);

}  // namespace balls
