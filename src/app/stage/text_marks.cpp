#include "app/stage/marks.hpp"

namespace balls {

void drawTexts(const Canvas& canvas, const Stage& stage) {
  const ImVec2 low = canvas.list.GetClipRectMin() + px(6, 6), high = canvas.list.GetClipRectMax() - px(6, 6);
  for (const Instrument& own : stage.tools.shown.scene.instruments) {
    if (own.kind != Instrument::Kind::text || own.text.empty() || !canvas.view().holds(own.position))
      continue;
    const float height = px(static_cast<float>(16 * own.textSize));
    ImFont* const font = fontOf(own.textSize > 1.25 ? Font::figure : Font::heading);
    const ImVec2 margin{0.6F * height, 0.4F * height};
    const float longest = std::min(28 * height, high.x - low.x - 2 * margin.x);
    const ImVec2 size = font->CalcTextSizeA(height, FLT_MAX, longest, own.text.c_str()) + margin + margin;
    const ImVec2 middle = canvas.at(own.position);
    const ImVec2 corner{std::round(std::max(low.x, std::min(middle.x - size.x / 2, high.x - size.x))),
                        std::round(std::max(low.y, std::min(middle.y - size.y / 2, high.y - size.y)))};
    canvas.list.AddRectFilled(corner, corner + size, canvas.plate, px(7));
    canvas.list.AddText(font, height, corner + margin, canvas.ink, own.text.c_str(), nullptr, longest);
    enrolAt("tag", own.text, "", middle);
  }
}

}  // namespace balls
