#include "editor/sketch.hpp"

namespace balls {
namespace {

std::unique_ptr<Gesture> placeText(Toolbox& tools, const Pointer& pointer) {
  return sketching(tools, pointer, [](Draft& draft, const Sketch& sketch) {
    draft.scene.instruments.push_back(
        {.kind = Instrument::Kind::text, .position = sketch.to, .text = "Your text"});
    return "";
  });
}

}  // namespace

std::span<const Tool> lessonTools() {
  static constexpr auto table =
      std::to_array<Tool>({{"Text", 'X', 0xF031, "Click where the text is to be, type it, and press Enter.",
                            placeText, Tool::Use::places}});
  return table;
}

}  // namespace balls
