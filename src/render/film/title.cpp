#include "render/film/title.hpp"

#include "io/pictures/picture.hpp"

namespace balls {
namespace {

std::string wrapped(std::string text, double columns) {
  std::size_t gap = 0;
  double column = 0, sinceGap = 0;
  for (std::size_t k = 0; k < text.size(); ++k) {
    if ((text[k] & 0xC0) == 0x80) continue;  // within a letter
    if (text[k] == ' ') std::tie(gap, sinceGap) = std::pair(k, -1.0);
    if (text[k] == '\n') std::tie(gap, column) = std::pair(std::size_t{0}, -1.0);
    sinceGap++;
    if (++column <= columns || gap == 0) continue;
    text[std::exchange(gap, 0)] = '\n';
    column = sinceGap;
  }
  return text;
}

}  // namespace

void Title::letter(const std::string& text, double lineHeight, glm::dvec2 room) {
  constexpr double widthOfLetter = 0.45;  // in line heights, on average
  const std::string lines = wrapped(text, room.x / (widthOfLetter * lineHeight));
  constexpr double trialHeight = 8;
  const glm::dvec2 fit = room / glm::dvec2(lettering(lines, trialHeight).size) * trialHeight;
  const Picture picture = lettering(lines, std::max(std::min({lineHeight, fit.x, fit.y}), 1.0));
  size_ = picture.size;
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.x, size_.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               picture.pixels.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
}

void Title::draw(const std::string& text, double lineHeight, const Region& box, bool isAtTop,
                 bool isOnLight) {
  if (text.empty()) return;
  texture_.bind();
  if (std::exchange(lettered_, {text, lineHeight, box.size()}) != lettered_)
    letter(text, lineHeight, box.size());
  const glm::ivec2 corner(box.centre().x - size_.x / 2.0, isAtTop ? box.high.y - size_.y : box.low.y);
  vertexArray_.bind();
  shader_.use();
  shader_.set("corner", corner);
  shader_.set("rim", static_cast<float>(std::max(lineHeight / 20, 1.0)));
  shader_.set("ink", isOnLight ? glm::vec3(0.08, 0.09, 0.14) : glm::vec3(1));
  glScissor(corner.x, corner.y, size_.x, size_.y);
  glEnable(GL_SCISSOR_TEST);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace balls
