# Writes OUTPUT, a C++ file that defines embeddedFiles(): each of FILES (relative to ROOT), and FONT and ICONS if set.
set(paths ${FILES})
list(TRANSFORM FILES PREPEND "${ROOT}/")
if(FONT)
  list(APPEND paths font)
  list(APPEND FILES "${FONT}")
endif()

if(ICONS)
  list(APPEND paths icons)
  list(APPEND FILES "${ICONS}")
endif()

set(entries "")
foreach(path file IN ZIP_LISTS paths FILES)
  file(READ "${file}" hex HEX)
  file(SIZE "${file}" size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "    {\"${path}\", {\"${bytes}\", ${size}}},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"core/embedded.hpp\"
std::span<const balls::EmbeddedFile> balls::embeddedFiles() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}
")
