#include "app/panels/dock.hpp"
#include "session/live_events.hpp"

namespace balls {
namespace {

void drawLayer(Workspace& space, const LiveEvents::Layer& layer, std::size_t maxRows) {
  constexpr std::array titles{"rays from the sources", "rays from the balls", "balls"};
  const auto total = static_cast<double>(layer.event->rows());
  remark(fmt::format(
      "{} {}. {}", withCommas(layer.event->rows()), titles.at(static_cast<std::size_t>(layer.kind)),
      layer.pickedRank > 0 ? "Click the row again to see all." : "Click a row to see only those."));
  const float em = ImGui::GetFontSize();
  float codes = 0;
  for (const HistoryRow& history : std::span(layer.table).first(std::min(maxRows, layer.table.size())))
    codes = std::max(codes, textWidth(historyLabel(history.code)));
  for (std::size_t k = 0; k < layer.table.size(); ++k) {
    const bool picked = layer.pickedRank == k + 1;
    if (k >= maxRows && !picked) continue;
    const HistoryRow history = layer.table[k];
    std::string words = historyInWords(history.code);
    entry(fmt::format("{:.3g}%", 100 * static_cast<double>(history.count) / total), picked);
    // On the press, since by the release a live table may have another history in this row.
    if (ImGui::IsItemClicked())
      space.defer([kind = layer.kind, code = history.code](Workspace& own) {
        own.session.runner.events().togglePick(kind, code);
      });
    tooltip(withCommas(history.count) + " of them", words);
    for (std::size_t at = 0; (at = words.find('\n', at)) != std::string::npos;) words.replace(at, 1, ", ");
    ImGui::SameLine(4.2F * em);
    plain(historyLabel(history.code));
    ImGui::SameLine(5.2F * em + std::min(codes, 12 * em), 0);
    if (ImGui::GetCursorScreenPos().x < ImGui::GetItemRectMax().x) ImGui::SameLine();
    dim(words);
  }
}

}  // namespace

void drawHistories(Workspace& space) {
  const Session& session = space.session;
  const LiveEvents& events = session.runner.events();
  ImGui::BeginChild("histories");
  if (bool wanted = events.watchesBalls();
      !session.scene().optics.ballsMakeLight() && (wanted || !session.showsBeamsAlone())) {
    if (tick("Follow the balls from now", wanted))
      space.defer([wanted](Workspace& own) { own.session.runner.events().watchBalls(wanted); });
  }
  // As many rows as there is room for. A larger dock shows more.
  const auto lines = static_cast<std::size_t>(
      std::max(0.0F, ImGui::GetContentRegionAvail().y / ImGui::GetTextLineHeightWithSpacing()));
  for (const LiveEvents::Layer& layer : events.layers())
    drawLayer(space, layer, std::max<std::size_t>(lines / events.layers().size(), 3) - 1);
  if (const LiveEvents::Layer* layer = events.picked();
      layer != nullptr && layer->pickedRank > layer->table.size() && button("Show all"))
    space.defer([](Workspace& own) { own.session.runner.events().clearPick(); });
  ImGui::EndChild();
}

}  // namespace balls
