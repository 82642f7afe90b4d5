#include "io/pictures/png.hpp"

#include <png.h>

#include "core/error.hpp"
#include "io/files.hpp"

namespace balls {

void writePng(const std::filesystem::path& path, const Image& image) {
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
  writeFile(path, {bytes.data(), size});
}

}  // namespace balls
