#include "io/pictures/png.hpp"

#include <png.h>

#include <cstring>

#include "core/error.hpp"
#include "io/files.hpp"

namespace balls {
namespace {

constexpr const char* sceneKeyword = "Balls scene";

// False if libpng fails. It then jumps back here, so nothing in this function may have a destructor.
bool encode(const Image& image, PictureNotes& notes, std::string& bytes) {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  if (info == nullptr || setjmp(png_jmpbuf(png)) != 0) {
    png_destroy_write_struct(&png, &info);
    return false;
  }
  const auto append = [](png_structp from, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + size);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp /*from*/) {});
  png_set_IHDR(png, info, image.size.x, image.size.y, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
  const png_text comment{.compression = PNG_ITXT_COMPRESSION_NONE,
                         .key = const_cast<char*>("Comment"),
                         .text = notes.comment.data()};
  png_set_text(png, info, &comment, notes.comment.empty() ? 0 : 1);
  const png_text scene{.compression = PNG_ITXT_COMPRESSION_zTXt,
                       .key = const_cast<char*>(sceneKeyword),
                       .text = notes.scene.data()};
  png_set_text(png, info, &scene, notes.scene.empty() ? 0 : 1);
  png_write_info(png, info);
  for (std::size_t row = image.size.y; row-- > 0;) png_write_row(png, &image.rgb[3 * row * image.size.x]);
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return true;
}

// Reads the chunks into `info`, as far as they are sound. The same rule about destructors holds here.
void readTexts(png_structp png, png_infop info, std::string_view& bytes) {
  constexpr png_uint_32 maxTexts = 32;
  if (setjmp(png_jmpbuf(png)) != 0) return;
  png_set_read_fn(png, &bytes, [](png_structp from, png_bytep data, std::size_t size) {
    std::string_view& left = *static_cast<std::string_view*>(png_get_io_ptr(from));
    if (size > left.size()) png_error(from, "cut short");
    std::memcpy(data, left.data(), size);
    left.remove_prefix(size);
  });
  // A small file could otherwise unpack to any size. A text's limit includes its keyword.
  png_set_chunk_malloc_max(png, PictureNotes::maxSceneBytes + 100);
  png_set_chunk_cache_max(png, maxTexts);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, reinterpret_cast<png_const_bytep>("IDAT"), 1);
  png_read_info(png, info);
  png_read_end(png, info);  // since some programs move the texts behind the pixels
}

}  // namespace

void writePng(const std::filesystem::path& path, const Image& image, PictureNotes notes) {
  std::string bytes;
  if (!encode(image, notes, bytes)) throw Error("cannot encode {}", path.string());
  writeFile(path, bytes);
}

std::string sceneTextInPng(std::string_view bytes) {
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp own, png_const_charp) { png_longjmp(own, 1); },
      [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  if (info != nullptr) readTexts(png, info, bytes);
  png_textp texts = nullptr;
  std::string scene;
  for (int k = png_get_text(png, info, &texts, nullptr); k-- > 0;) {
    if (std::strcmp(texts[k].key, sceneKeyword) == 0) scene = texts[k].text;
  }
  png_destroy_read_struct(&png, &info, nullptr);
  return scene;
}

}  // namespace balls
