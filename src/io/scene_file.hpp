#pragma once

#include "io/scene_reader.hpp"

namespace balls {

inline constexpr std::uintmax_t maxSceneBytes = 256 << 20;

Names builtInSceneNames();

/// A built-in scene's file, as a start for one's own. It needs no other file.
std::string builtInSceneText(const std::string& name);

/// A built-in scene by name, a TOML file, or a picture that carries a scene.
Scene loadScene(const std::string& nameOrPath);

/// A scene that stands alone: it may name built-in kernels, but no files.
Scene parseScene(std::string_view text, const std::string& name);

/// Throws Error unless it could be saved and opened again. Its listed balls and its timeline are left aside.
void requireReadable(Scene scene);

/// Reads files from the current folder, and lists them among the scene's.
FileReader readerHere(Scene& scene);

bool isBuiltInPicture(const std::string& name);
/// The bytes of `film.picture`: a file, or else a built-in picture.
std::string pictureBytes(const std::string& name);

/// Files that the values name are in the current folder.
Scene changed(Scene scene, const Set& set);

}  // namespace balls
