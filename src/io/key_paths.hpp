// Finding the parts of a scene by keys such as "components.drum.rotate", and saying in keys how two differ.
#pragma once

#include "model/scene.hpp"

namespace balls {

/// The words of a.b, a[b] or a."b.c".
std::vector<std::string> wordsOf(const std::string& key);

/// A name or an index names elements of a list. One past the end is a new element.
std::vector<std::size_t> indicesNamed(std::string_view word, const std::vector<std::string>& names);
std::vector<std::string> namesIn(const List& list);

/// The word for one element: its name if that is its own and plain, or else its index.
std::string wordFor(const std::vector<std::string>& names, std::size_t index);

struct Located {
  std::string key;  ///< of this field alone, as a whole
  Field field;
  std::string parent;  ///< the key of its table
  Table table;
  std::vector<std::string> element;  ///< the words beyond the field, as in position.1
};

/// The fields that a key reaches: several if parts share a name, and none if the scene has no such field now.
std::vector<Located> locate(Scene& scene, const std::string& key);

/// The keys under `parent` that turn one table into the other.
Assignments keysBetween(const Table& before, const Table& after, const std::string& parent);

}  // namespace balls
