#include "io/pictures/picture.hpp"

#include <libexif/exif-data.h>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_truetype.h>
#include <utf8.h>

#include <cstring>
#include <memory>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/parse.hpp"

namespace balls {
namespace {

struct Glyph {
  int index;
  glm::dvec2 pen;  // in pixels, with y down
};

// A camera stores its rows as the sensor had them, and says in an EXIF tag how it was held.
int orientationIn(std::string_view bytes) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> tags(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(bytes.data()),
                              static_cast<unsigned>(bytes.size())),
      exif_data_unref);
  const ExifEntry* entry = exif_content_get_entry(tags->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  return entry != nullptr && entry->size >= 2
             ? exif_get_short(entry->data, exif_data_get_byte_order(tags.get()))
             : 1;
}

Picture upright(const Picture& stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool isTransposed = orientation > 4;
  const bool flipsX = orientation % 4 >= 2, flipsY = orientation % 4 == 3 || orientation % 4 == 0;
  Picture shown{isTransposed ? glm::ivec2(stored.size.y, stored.size.x) : stored.size};
  for (int y = 0; y < shown.size.y; ++y) {
    for (int x = 0; x < shown.size.x; ++x) {
      const glm::ivec2 place(flipsX ? shown.size.x - 1 - x : x, flipsY ? shown.size.y - 1 - y : y);
      shown.pixels.push_back(stored.at(isTransposed ? glm::ivec2(place.y, place.x) : place));
    }
  }
  return shown;
}

}  // namespace

Picture Picture::resized(glm::ivec2 wanted) const {
  Picture other{wanted, std::vector<glm::u8vec4>(static_cast<std::size_t>(wanted.x) * wanted.y)};
  stbir_resize_uint8_srgb(&pixels.front().x, size.x, size.y, 0, &other.pixels.front().x, wanted.x, wanted.y,
                          0, 4, 3, 0);
  return other;
}

Picture decodePicture(std::string_view bytes, std::uint64_t maxPixels) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  Picture picture;
  glm::ivec2& size = picture.size;
  if (stbi_info_from_memory(data, length, &size.x, &size.y, nullptr) != 0 &&
      1.0 * size.x * size.y > static_cast<double>(maxPixels))
    throw Error("it has {}x{} pixels, and the limit is {}. Scale it down", size.x, size.y,
                withCommas(maxPixels));
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(data, length, &size.x, &size.y, nullptr, 4), stbi_image_free);
  if (!decoded || size.x <= 0 || size.y <= 0)
    throw Error("it is not a picture that can be read. Save it as PNG or JPEG");
  picture.pixels.resize(static_cast<std::size_t>(size.x) * size.y);
  std::memcpy(&picture.pixels.front().x, decoded.get(), 4 * picture.pixels.size());
  return upright(picture, orientationIn(bytes));
}

Picture lettering(std::string_view text, double lineHeight, std::string* missing) {
  const std::string_view file = embeddedFile("font");
  stbtt_fontinfo font;
  if (file.empty() || stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(file.data()), 0) == 0)
    throw Error("this build has no font. Install fonts-inter, and build again");
  const float scale = stbtt_ScaleForPixelHeight(&font, static_cast<float>(lineHeight));
  int ascent = 0;
  stbtt_GetFontVMetrics(&font, &ascent, nullptr, nullptr);

  std::vector<Glyph> glyphs;
  glm::dvec2 pen(0, scale * static_cast<float>(ascent));
  double widest = 0;
  std::size_t first = 0;
  for (const char32_t letter : utf8::utf8to32(utf8::replace_invalid(std::string(text) + '\n', U'?'))) {
    if (letter == '\n') {
      for (; first < glyphs.size(); ++first) glyphs[first].pen.x -= pen.x / 2;
      widest = std::max(widest, pen.x);
      pen = {0, pen.y + lineHeight};
    } else if (letter != '\r') {
      const int index = stbtt_FindGlyphIndex(&font, letter == '\t' ? ' ' : static_cast<int>(letter));
      if (index == 0 && missing != nullptr && missing->empty()) utf8::append(letter, *missing);
      int advance = 0;
      stbtt_GetGlyphHMetrics(&font, index, &advance, nullptr);
      if (first < glyphs.size())
        pen.x += scale * static_cast<float>(stbtt_GetGlyphKernAdvance(&font, glyphs.back().index, index));
      glyphs.push_back({index, pen});
      pen.x += scale * static_cast<float>(advance);
    }
  }

  const double margin = std::ceil(lineHeight / 4);
  Picture picture{
      glm::ivec2(glm::ceil(glm::dvec2(widest, pen.y - scale * static_cast<float>(ascent)) + 2 * margin))};
  if (1.0 * picture.size.x * picture.size.y > 1e8) throw Error("the text is too long");
  picture.pixels.assign(static_cast<std::size_t>(picture.size.x) * picture.size.y, {255, 255, 255, 0});
  for (const Glyph& glyph : glyphs) {
    if (stbtt_IsGlyphEmpty(&font, glyph.index) != 0) continue;  // its bitmap would be left unwritten
    const glm::dvec2 place = glyph.pen + glm::dvec2(picture.size.x / 2.0, margin);
    const glm::vec2 shift(glm::fract(place));
    glm::ivec2 size(0), corner(0);
    unsigned char* ink = stbtt_GetGlyphBitmapSubpixel(&font, scale, scale, shift.x, shift.y, glyph.index,
                                                      &size.x, &size.y, &corner.x, &corner.y);
    for (int k = 0; ink != nullptr && k < size.x * size.y; ++k) {
      const glm::ivec2 at = glm::ivec2(glm::floor(place)) + corner + glm::ivec2(k % size.x, k / size.x);
      if (at != glm::clamp(at, glm::ivec2(0), picture.size - 1)) continue;
      std::uint8_t& opacity = picture.pixels[static_cast<std::size_t>(at.y) * picture.size.x + at.x].a;
      opacity = static_cast<std::uint8_t>(std::min(opacity + ink[k], 255));
    }
    stbtt_FreeBitmap(ink, nullptr);
  }
  return picture;
}

}  // namespace balls
