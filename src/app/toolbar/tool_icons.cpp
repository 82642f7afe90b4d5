#include "app/toolbar/tool_icons.hpp"

#include <glm/trigonometric.hpp>
#include <map>

#include "app/gui/widgets.hpp"

namespace balls {
namespace {

// Draws on a square of 24 by 24, with y downward.
struct IconPen {
  using Corners = std::initializer_list<ImVec2>;

  [[nodiscard]] ImVec2 at(ImVec2 point) const {
    return {middle.x + (point.x - 12) * unit, middle.y + (point.y - 12) * unit};
  }
  void trace(Corners corners) const {
    for (const ImVec2 corner : corners) list->PathLineTo(at(corner));
  }
  void line(Corners corners, float width = 1.7F) const {
    trace(corners);
    list->PathStroke(colour, 0, width * unit);
  }
  void outline(Corners corners) const {
    trace(corners);
    list->PathStroke(colour, ImDrawFlags_Closed, 1.7F * unit);
  }
  // Convex, and clockwise.
  void solid(Corners corners) const {
    trace(corners);
    list->PathFillConvex(colour);
  }
  void dots(Corners centres, float radius) const {
    for (const ImVec2 centre : centres) list->AddCircleFilled(at(centre), radius * unit, colour, 20);
  }
  void ring(ImVec2 centre, float radius) const {
    list->AddCircle(at(centre), radius * unit, colour, 28, 1.7F * unit);
  }
  void arc(ImVec2 centre, float radius, float from, float to) const {
    list->PathArcTo(at(centre), radius * unit, glm::radians(from), glm::radians(to), 24);
    list->PathStroke(colour, 0, 1.7F * unit);
  }
  void wave(float y) const {
    for (int k = 0; k <= 22; ++k) {
      const auto x = static_cast<float>(k);
      list->PathLineTo(at({1 + x, y + 1.5F * std::sin(0.57F * x)}));
    }
    list->PathStroke(colour, 0, 1.7F * unit);
  }

  ImDrawList* list;
  ImVec2 middle;
  float unit;
  ImU32 colour;
};

using IconDrawing = void (*)(const IconPen&);

const std::map<std::string_view, IconDrawing> iconDrawings{
    {"Pour",
     [](const IconPen& pen) {
       pen.line({{11, 1}, {2, 5}, {5, 12}, {14, 8}});
       pen.dots({{15, 5}, {19, 10}, {17, 16}, {21, 20}, {14, 21}}, 2);
     }},
    {"Ball",
     [](const IconPen& pen) {
       pen.dots({{12, 12}}, 7.5);
     }},
    {"Fill",
     [](const IconPen& pen) {
       pen.dots({{12, 5.5}, {8.2F, 12}, {15.8F, 12}, {4.4F, 18.5}, {12, 18.5}, {19.6F, 18.5}}, 3.2F);
     }},
    {"Wall",
     [](const IconPen& pen) {
       pen.line({{2, 6}, {22, 19}}, 3.2F);
     }},
    {"Polyline",
     [](const IconPen& pen) {
       pen.line({{2, 6}, {8, 19}, {15, 9}, {22, 17}});
       pen.dots({{2, 6}, {8, 19}, {15, 9}, {22, 17}}, 2);
     }},
    {"Box",
     [](const IconPen& pen) {
       pen.outline({{3, 5}, {21, 5}, {21, 20}, {3, 20}});
     }},
    {"Polygon",
     [](const IconPen& pen) {
       pen.solid({{10, 2}, {22, 8}, {19, 21}, {6, 21}, {2, 11}});
     }},
    {"Circle",
     [](const IconPen& pen) {
       pen.ring({12, 12}, 9);
     }},
    {"Arc",
     [](const IconPen& pen) {
       pen.arc({12, 12}, 9, -10, 270);
     }},
    {"Block",
     [](const IconPen& pen) {
       pen.solid({{9, 2.5}, {21, 7}, {17.5, 16}, {5.5, 11.5}});
       pen.line({{1, 12.5}, {23, 21}});
     }},
    {"Jelly",
     [](const IconPen& pen) {
       pen.line({{5, 19}, {7, 4}, {21, 6}, {18, 20}, {5, 19}, {21, 6}}, 1.2F);
       pen.line({{7, 4}, {18, 20}}, 1.2F);
       pen.dots({{5, 19}, {7, 4}, {21, 6}, {18, 20}, {12.7F, 12.4F}}, 2.7F);
     }},
    {"Source",
     [](const IconPen& pen) {
       pen.solid({{3, 2}, {21, 2}, {18, 7}, {6, 7}});
       pen.dots({{8, 12}, {16, 13}, {12, 18}, {5, 20}, {19, 21}}, 2.2F);
     }},
    {"Link",
     [](const IconPen& pen) {
       pen.line({{5, 19}, {19, 5}});
       pen.dots({{5, 19}, {19, 5}}, 4);
     }},
    {"Hinge",
     [](const IconPen& pen) {
       pen.line({{1, 11}, {23, 4}}, 2.4F);
       pen.outline({{12, 9}, {18, 21}, {6, 21}});
       pen.dots({{12, 7.5}}, 3.2F);
     }},
    {"Pulley",
     [](const IconPen& pen) {
       pen.ring({12, 7}, 6);
       pen.line({{6, 7}, {6, 18}}, 1.2F);
       pen.line({{18, 7}, {18, 15}}, 1.2F);
       pen.dots({{12, 7}}, 1.6F);
       pen.dots({{6, 20}, {18, 17}}, 3);
     }},
    {"Field",
     [](const IconPen& pen) {
       for (const float y : {5.0F, 12.0F, 19.0F}) {
         pen.line({{2, y}, {18, y}});
         pen.solid({{16, y - 3}, {23, y}, {16, y + 3}});
       }
     }},
    {"Orbit",
     [](const IconPen& pen) {
       pen.ring({12, 12}, 9.5);
       pen.dots({{12, 12}}, 4);
       pen.dots({{19, 5.5}}, 2.8F);
     }},
    {"Water",
     [](const IconPen& pen) {
       for (const float y : {6.0F, 12.0F, 18.0F}) pen.wave(y);
     }},
    {"Tap",
     [](const IconPen& pen) {
       pen.line({{2, 9}, {15, 9}, {18, 11}, {18, 15}}, 4);
       pen.line({{10, 8}, {10, 3}});
       pen.line({{6, 3}, {14, 3}});
       pen.dots({{18, 20}}, 2.3F);
     }},
    {"Ruler",
     [](const IconPen& pen) {
       pen.outline({{1, 7}, {23, 7}, {23, 17}, {1, 17}});
       for (const float x : {5.5F, 10.0F, 14.5F, 19.0F}) pen.line({{x, 7}, {x, 12}}, 1.3F);
     }},
    {"Angle",
     [](const IconPen& pen) {
       pen.line({{16, 3}, {3, 20}, {23, 20}});
       pen.arc({3, 20}, 12, -52, 0);
     }},
    {"Gate",
     [](const IconPen& pen) {
       pen.line({{3, 22}, {3, 4}, {21, 4}, {21, 22}}, 2.6F);
       pen.dots({{7.5, 15}, {12, 15}, {16.5, 15}}, 1.3F);
     }},
    {"Watch", [](const IconPen& pen) {
       pen.ring({12, 14}, 8.5);
       pen.line({{12, 14}, {16, 9.5}});
       pen.line({{8.5, 2}, {15.5, 2}}, 2.4F);
     }}};

}  // namespace

void drawToolIcon(const Tool& tool, ImVec2 middle, float side, ImU32 colour) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (const auto own = iconDrawings.find(tool.name); own != iconDrawings.end())
    return own->second({list, middle, side / 24, colour});
  const std::string glyph = std::string_view(tool.name) == "Readout" ? "1.5" : icon(tool.icon);
  ImGui::PushFont(fontOf(side > px(19) ? Font::heading : Font::text));
  const ImVec2 size = ImGui::CalcTextSize(glyph.c_str());
  list->AddText({std::round(middle.x - size.x / 2), std::round(middle.y - size.y / 2)}, colour,
                glyph.c_str());
  ImGui::PopFont();
}

}  // namespace balls
