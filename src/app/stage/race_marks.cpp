#include "app/stage/race_marks.hpp"

#include "app/race/name_tags.hpp"
#include "engine/size_statistics.hpp"
#include "layouts/view.h"
#include "render/race/badges.hpp"
#include "session/race/race.hpp"

namespace balls {
namespace {

// They are dark in both themes, so that a ball's own colour can be read on them.
constexpr ImU32 racePlate = IM_COL32(12, 14, 28, 216), raceInk = IM_COL32(244, 246, 255, 255),
                raceFaint = IM_COL32(160, 168, 196, 255);
constexpr std::array medals{IM_COL32(255, 211, 77, 255), IM_COL32(214, 222, 238, 255),
                            IM_COL32(232, 160, 106, 255)};

ImVec2 toScreen(glm::dvec2 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

ImU32 lightened(std::uint32_t colour) {
  const auto channel = [&](int shift) { return (96 + (colour >> shift & 255) * 159 / 255) << shift; };
  return opaque(channel(16) | channel(8) | channel(0));
}

// Text that grows with the stage, so that it can be read on a phone.
struct RaceText {
  RaceText(const Canvas& canvas, float factor)
      : list(&canvas.list),
        stage{{list->GetClipRectMin().x, list->GetClipRectMin().y},
              {list->GetClipRectMax().x, list->GetClipRectMax().y}},
        size(factor * std::max(px(13), static_cast<float>(std::sqrt(stage.size().x * stage.size().y) / 42))),
        font(fontOf(size <= px(15)   ? Font::text
                    : size <= px(20) ? Font::heading
                                     : Font::figure)) {}

  [[nodiscard]] double width(const std::string& text) const {
    return font->CalcTextSizeA(size, FLT_MAX, 0, text.c_str()).x;
  }
  /// `place` is at half its height, and at this share of its width.
  void write(const std::string& text, glm::dvec2 place, double share, ImU32 colour) const {
    list->AddText(font, size, toScreen(glm::round(place - glm::dvec2(share * width(text), 0.52 * size))),
                  colour, text.c_str());
  }

  ImDrawList* list;
  Region stage;
  float size;
  ImFont* font;
};

}  // namespace

class RaceMarks::Painter {
 public:
  void read(const Stage& stage);
  void draw(const Canvas& canvas, const Stage& stage);

 private:
  struct Row {
    std::string place;
    std::uint32_t ball;
    std::string name, time;
  };
  struct Board {
    std::string title;
    std::vector<Row> rows{};
    Region box{};
  };

  [[nodiscard]] Board layOut(const Canvas& canvas, const RaceText& text, const Stage& stage,
                             std::size_t index) const;
  void drawBoard(const RaceText& text, const Scene& scene, const Board& board);
  void drawNames(const Canvas& canvas, const RaceText& text, const Stage& stage, std::vector<Region> taken);

  Race race_;
  std::optional<Ball> leader_;
  std::map<std::size_t, std::vector<Placing>> placings_;  // by instrument
  std::vector<PickedBall> balls_;
  std::map<std::uint32_t, std::uint32_t> colours_;  // by id, also of those that a drain has since taken
  NameTags tags_;
  BadgeTextures badges_{true};
  double drawnTime_ = never;
};

void RaceMarks::Painter::read(const Stage& stage) {
  // In a larger crowd, finding the leader would slow each frame.
  constexpr std::size_t largestField = 1000;
  const Scene& scene = stage.session.scene();
  const FrameState& frame = stage.session.simulation();
  std::vector<std::uint32_t> ids = idsOf(scene.racers);
  placings_.clear();
  for (std::size_t index = 0; index < scene.instruments.size(); ++index) {
    if (scene.instruments[index].kind != Instrument::Kind::ranking) continue;
    placings_[index] = placingsOf(frame, scene, scene.instruments[index], stage.playback.shownTime());
    for (const Placing& own : placings_[index]) ids.push_back(own.ball);
  }
  leader_.reset();
  const bool isUnderWay =
      stage.playback.measurements().maxSpeed * stage.playback.timeRate() > frame.sizes().meanRadius();
  if (!placings_.empty() && placings_.begin()->second.empty() && isUnderWay &&
      (scene.racers.size() > 1 || frame.count() <= largestField)) {
    race_.read(stage.playback);
    leader_ = race_.leader();
  }
  if (leader_) ids.push_back(leader_->id);
  sortUnique(ids);
  balls_ = shownBalls(stage.playback, ids);
  const Colours palette = scene.view.paletteColours();
  const auto count = static_cast<std::uint32_t>(palette.size());
  for (const std::uint32_t id : ids) colours_.try_emplace(id, palette[layout::placeInPalette(id, count)]);
  for (const Ball& ball : balls_)
    colours_[ball.id] = ball.colour != 0 ? ball.colour : palette[layout::placeInPalette(ball.id, count)];
}

RaceMarks::Painter::Board RaceMarks::Painter::layOut(const Canvas& canvas, const RaceText& text,
                                                     const Stage& stage, std::size_t index) const {
  constexpr std::size_t maxRows = 10;
  const Scene& scene = stage.tools.shown.scene;
  const Instrument& ranking = scene.instruments[index];
  Board board{ranking.name.empty() ? "Ranking" : ranking.name};
  if (const auto found = placings_.find(index); found != placings_.end()) {
    for (const Placing& own : std::span(found->second).first(std::min(found->second.size(), maxRows)))
      board.rows.push_back(
          {std::to_string(board.rows.size() + 1), own.ball, own.name, fmt::format("{:.3f} s", own.time)});
    if (leader_ && found == placings_.begin())
      board.rows.push_back({"", leader_->id, racerOf(scene.racers, leader_->id).nameOrId(), "leads"});
  }
  if (std::ranges::none_of(scene.apparatus.components, [&](const Component& own) {
        return !ranking.finish.empty() && isNameOf(ranking.finish, own.name);
      }))
    board.title += ": no finish";
  // It is as wide as any name calls for, so that it does not change as it fills.
  double names = text.width("Ball 88");
  for (const Racer& racer : scene.racers) names = std::max(names, text.width(racer.name));
  for (const Row& row : board.rows) names = std::max(names, text.width(row.name));
  const double line = 1.45 * text.size, margin = 0.6 * text.size;
  const glm::dvec2 size(
      std::max(names + text.width("88.888 s") + 4.8 * text.size, text.width(board.title) + 2 * margin),
      line * static_cast<double>(board.rows.size() + 1) + margin);
  // Its title lies at its position. When the camera leaves that behind, it stays at the edge of the picture.
  const ImVec2 place = canvas.at(ranking.position);
  const glm::dvec2 wanted(place.x - size.x / 2, place.y - (line + margin) / 2);
  const glm::dvec2 low =
      glm::round(glm::max(glm::min(wanted, text.stage.high - size - margin), text.stage.low + margin));
  board.box = {low, low + size};
  return board;
}

void RaceMarks::Painter::drawBoard(const RaceText& text, const Scene& scene, const Board& board) {
  const double unit = text.size, line = 1.45 * unit;
  ImDrawList& list = *text.list;
  list.AddRectFilled(toScreen(board.box.low), toScreen(board.box.high), racePlate, 0.5F * text.size);
  list.AddRect(toScreen(board.box.low), toScreen(board.box.high), IM_COL32(160, 168, 196, 70),
               0.5F * text.size);
  glm::dvec2 start = board.box.low + glm::dvec2(0.6 * unit, 0.3 * unit + line / 2);
  text.write(board.title, {board.box.centre().x, start.y}, 0.5, raceFaint);
  enrolAt("ranking", board.title, "", toScreen({board.box.centre().x, start.y}));
  for (std::size_t place = 0; const Row& row : board.rows) {
    start.y += line;
    const glm::dvec2 disc = start + glm::dvec2(1.9 * unit, 0);
    text.write(row.place, start + glm::dvec2(0.5 * unit, 0), 0.5,
               place < medals.size() ? medals.at(place) : raceFaint);
    list.AddCircleFilled(toScreen(disc), 0.5F * text.size, opaque(colours_[row.ball]), 32);
    if (const std::string picture = racerOf(scene.racers, row.ball).picture; !picture.empty()) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui names a texture by a pointer
      const auto texture = ImTextureID(std::uintptr_t{badges_[picture].id()});
      list.AddImageRounded(texture, toScreen(disc - 0.55 * unit), toScreen(disc + 0.55 * unit), {0, 0},
                           {1, 1}, IM_COL32_WHITE, text.size);
    }
    text.write(row.name, start + glm::dvec2(2.8 * unit, 0), 0,
               place == 0 && !row.place.empty() ? medals[0] : raceInk);
    text.write(row.time, {board.box.high.x - 0.6 * unit, start.y}, 1, raceFaint);
    enrolAt("place", row.name, row.time, toScreen(disc));
    ++place;
  }
}

void RaceMarks::Painter::drawNames(const Canvas& canvas, const RaceText& text, const Stage& stage,
                                   std::vector<Region> taken) {
  std::vector<NameTags::Tag> tags;
  std::vector<std::string> names;
  for (const Racer& racer : stage.session.scene().racers) {
    const auto ball = std::ranges::find(balls_, racer.ball, &Ball::id);
    if (racer.name.empty() || ball == balls_.end() || !canvas.view().holds(ball->position)) continue;
    const ImVec2 place = canvas.at(ball->position);
    tags.push_back({ball->id,
                    {place.x, place.y},
                    px(1) * ball->radius / canvas.pixel(),
                    {text.width(racer.name) + 0.7 * text.size, 1.25 * text.size}});
    names.push_back(racer.name);
  }
  const double now = stage.playback.shownTime();
  const auto middles = tags_.arrange(tags, text.stage, std::move(taken),
                                     (now - std::exchange(drawnTime_, now)) / stage.playback.timeRate());
  // The lines to the balls lie under all the names.
  for (std::size_t k = 0; k < tags.size(); ++k) {
    if (!middles[k]) continue;
    const NameTags::Tag& tag = tags[k];
    const glm::dvec2 way =
        glm::clamp(tag.ball, *middles[k] - 0.4 * tag.size, *middles[k] + 0.4 * tag.size) - tag.ball;
    if (glm::length(way) > tag.radius)
      text.list->AddLine(toScreen(tag.ball + glm::normalize(way) * tag.radius), toScreen(tag.ball + way),
                         opaque(colours_[tag.id]), text.size / 12);
  }
  for (std::size_t k = 0; k < tags.size(); ++k) {
    if (!middles[k]) continue;
    const glm::dvec2 middle = *middles[k], half = tags[k].size / 2.0;
    text.list->AddRectFilled(toScreen(middle - half), toScreen(middle + half), racePlate, 0.45F * text.size);
    text.write(names[k], middle, 0.5, lightened(colours_[tags[k].id]));
    enrolAt("tag", names[k], "", toScreen(middle));
  }
}

void RaceMarks::Painter::draw(const Canvas& canvas, const Stage& stage) {
  const RaceText text(canvas, stage.isFilm ? 1.25F : 1);
  const Scene& shown = stage.tools.shown.scene;
  badges_.keepOnly(shown.racers);
  std::vector<Region> taken;
  for (std::size_t index = 0; index < shown.instruments.size(); ++index) {
    if (shown.instruments[index].kind != Instrument::Kind::ranking) continue;
    const Board board = layOut(canvas, text, stage, index);
    drawBoard(text, shown, board);
    taken.push_back(board.box);
  }
  drawNames(canvas, RaceText(canvas, 1), stage, std::move(taken));
}

RaceMarks::RaceMarks() = default;
RaceMarks::~RaceMarks() = default;

void RaceMarks::read(const Stage& stage) {
  const Scene& scene = stage.tools.shown.scene;
  const bool hasRanking =
      std::ranges::count(scene.instruments, Instrument::Kind::ranking, &Instrument::kind) > 0;
  if (!painter_ && (hasRanking || !scene.racers.empty())) painter_ = std::make_unique<Painter>();
  if (painter_) painter_->read(stage);
}

void RaceMarks::draw(const Canvas& canvas, const Stage& stage) const {
  if (painter_) painter_->draw(canvas, stage);
}

}  // namespace balls
