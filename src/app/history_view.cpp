#include "app/history_view.hpp"

#include <imgui.h>

#include "app/widgets.hpp"
#include "core/parse.hpp"

namespace balls {
namespace {

void drawLayer(const Panel::Desk& desk, const LiveEvents::Layer& layer) {
  constexpr std::array titles{"rays from the sources", "rays from the balls", "balls"};
  constexpr std::size_t mostRows = 10;
  const auto total = static_cast<double>(layer.event->rows());
  remark(
      fmt::format("{} {}", withCommas(layer.event->rows()), titles.at(static_cast<std::size_t>(layer.kind))));
  for (std::size_t k = 0; k < layer.table.size(); ++k) {
    const bool picked = layer.pickedRank == k + 1;
    if (k >= mostRows && !picked) continue;
    const HistoryRow& history = layer.table[k];
    const std::string share = fmt::format("{:.3g}%###{}-{}", 100 * static_cast<double>(history.count) / total,
                                          static_cast<int>(layer.kind), k);
    ImGui::Selectable(share.c_str(), picked);
    // On the press, since by the release a live table may have another history in this row.
    if (ImGui::IsItemClicked())
      desk.later([&player = desk.player, kind = layer.kind, code = history.code] {
        player.events().togglePick(kind, code);
      });
    if (ImGui::IsItemHovered())
      ImGui::SetTooltip(
          "%s",
          fmt::format("{} of them:\n{}", withCommas(history.count), historyInWords(history.code)).c_str());
    ImGui::SameLine(5 * ImGui::GetFontSize());
    ImGui::TextUnformatted(historyLabel(history.code).c_str());
  }
}

}  // namespace

void drawHistories(const Panel::Desk& desk) {
  Player& player = desk.player;
  for (const LiveEvents::Layer& layer : player.events().layers()) drawLayer(desk, layer);
  if (bool wanted = player.events().watchesBalls();
      !player.scene().optics.ballsMakeLight() && (wanted || !player.showsBeamsAlone())) {
    if (ImGui::Checkbox("Follow the balls from now", &wanted))
      desk.later([&player, wanted] { player.events().watchBalls(wanted); });
  }
  if (player.events().picked() != nullptr) {
    if (ImGui::Button("Show all")) desk.later([&player] { player.events().clearPick(); });
  } else if (!player.events().layers().empty()) {
    remark("Click a row to see only those.");
  }
}

}  // namespace balls
