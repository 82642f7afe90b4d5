#include "io/pictures/png.hpp"

#include <png.h>

#include "core/error.hpp"
#include "io/files.hpp"

namespace balls {
namespace {

// False if libpng fails. It then jumps back here, so nothing in this function may have a destructor.
bool encode(const Image& image, std::string& comment, std::string& bytes) {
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
  const png_text text{
      .compression = PNG_ITXT_COMPRESSION_NONE, .key = const_cast<char*>("Comment"), .text = comment.data()};
  png_set_text(png, info, &text, comment.empty() ? 0 : 1);
  png_write_info(png, info);
  for (std::size_t row = image.size.y; row-- > 0;) png_write_row(png, &image.rgb[3 * row * image.size.x]);
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return true;
}

}  // namespace

void writePng(const std::filesystem::path& path, const Image& image, std::string_view comment) {
  std::string text(comment), bytes;
  if (!encode(image, text, bytes)) throw Error("cannot encode {}", path.string());
  writeFile(path, bytes);
}

}  // namespace balls
