#include "io/pictures/png.hpp"

#include <png.h>
#include <zlib.h>

#include "core/error.hpp"
#include "io/files.hpp"

namespace balls {

namespace {

// libpng's simple interface writes no text.
std::string commentChunk(std::string_view comment) {
  const std::string body = std::string("iTXtComment\0\0\0\0\0", 16).append(comment);
  const auto word = [](std::size_t value) {
    std::string bytes(4, '\0');
    png_save_uint_32(reinterpret_cast<png_bytep>(bytes.data()), static_cast<png_uint_32>(value));
    return bytes;
  };
  return word(body.size() - 4) + body +
         word(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

}  // namespace

void writePng(const std::filesystem::path& path, const Image& image, std::string_view comment) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(image.size.x);
  png.height = static_cast<png_uint_32>(image.size.y);
  png.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = 2 * image.rgb.size() + 4096;  // more than any image compresses to
  std::string bytes(size, '\0');
  const int bottomUp = -3 * image.size.x;
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.rgb.data(), bottomUp, nullptr) == 0) {
    throw Error("cannot encode {}: {}", path.string(), png.message);
  }
  constexpr std::size_t headerEnd = 33;
  bytes.resize(size);
  if (!comment.empty()) bytes.insert(headerEnd, commentChunk(comment));
  writeFile(path, bytes);
}

}  // namespace balls
