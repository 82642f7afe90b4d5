

#include <imgui.h>

#include "app/panels/panel.hpp"
#include "app/panels/widgets.hpp"
#include "core/parse.hpp"

namespace balls {
namespace {

void drawLayer(Workspace& space, const LiveEvents::Layer& layer) {
  constexpr std::array titles{"rays from the sources", "rays from the balls", "balls"};
  constexpr std::size_t mostRows = 10;
  const auto total = static_cast<double>(layer.event->rows());
  remark(
      fmt::format("{} {}", withCommas(layer.event->rows()), titles.at(static_cast<std::size_t>(layer.kind))));
  for (std::size_t k = 0; k < layer.table.size(); ++k) {
    const bool picked = layer.pickedRank == k + 1;
    if (k >= mostRows && !picked) continue;
    const HistoryRow history = layer.table[k];
    const std::string share = fmt::format("{:.3g}%###{}-{}", 100 * static_cast<double>(history.count) / total,
                                          static_cast<int>(layer.kind), k);
    ImGui::Selectable(share.c_str(), picked);
    // On the press, since by the release a live table may have another history in this row.
    if (ImGui::IsItemClicked()) space.session.events().togglePick(layer.kind, history.code);
    if (ImGui::IsItemHovered())
      ImGui::SetTooltip("%s of them:\n%s", withCommas(history.count).c_str(),
                        historyInWords(history.code).c_str());
    ImGui::SameLine(5 * ImGui::GetFontSize());
    ImGui::TextUnformatted(historyLabel(history.code).c_str());
  }
}

}  // namespace

void drawHistories(Workspace& space) {
  const Session& session = space.session;
  for (const LiveEvents::Layer& layer : session.events().layers()) drawLayer(space, layer);
  if (bool wanted = session.events().watchesBalls();
      !session.scene().optics.ballsMakeLight() && (wanted || !session.showsBeamsAlone())) {
    if (ImGui::Checkbox("Follow the balls from now", &wanted))
      space.pending.emplace_back([wanted](Workspace& own) { own.session.events().watchBalls(wanted); });
  }
  if (session.events().picked() != nullptr) {
    if (ImGui::Button("Show all")) session.events().clearPick();
  } else if (!session.events().layers().empty()) {
    remark("Click a row to see only those.");
  }
}

}  // namespace balls
