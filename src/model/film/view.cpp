#include "model/film/view.hpp"

#include "layouts/view.h"
#include "model/ball.hpp"

namespace balls {
namespace {

using NamedColours = std::vector<std::pair<std::string_view, Colours>>;

// Viridis and inferno are Smith and van der Walt's maps, at nine even stops.
const NamedColours colourMaps{
    {"usual", {}},
    {"viridis", {0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725}},
    {"inferno", {0x000004, 0x210C4A, 0x57106E, 0x8A226A, 0xBC3754, 0xE45A31, 0xF98E09, 0xF9CB35, 0xFCFFA4}},
    {"ice", {0x14215C, 0x1C55B8, 0x24A0E8, 0x7FE0F5, 0xFFFFFF}},
    {"fire", {0x5A0F14, 0xC4271B, 0xFF7A1F, 0xFFCE45, 0xFFFBE0}},
    {"rainbow", {0x7A4DFF, 0x2F8DFF, 0x22D9B8, 0x7FE35A, 0xFFD23F, 0xFF8A3D, 0xFF4D6D}},
    {"grey", {0x30343F, 0xFFFFFF}}};

const NamedColours palettes{
    {"usual", {}},
    {"neon", {0xFF2E93, 0x00E5FF, 0xB6FF2E, 0xFFE600, 0xB14DFF, 0xFF7A00}},
    {"pastel", {0xFFB3C1, 0xFFD6A5, 0xFDF5B0, 0xC3F2C0, 0xA8E6F0, 0xC5BDFF}},
    {"ocean", {0x1459C7, 0x1B8FE0, 0x2CC4E0, 0x6FE8D8, 0xD5FAF5}},
    {"ember", {0xC42B1C, 0xF2571B, 0xFF8F2B, 0xFFC23D, 0xFFEDB0}},
    {"sand", {0xE9CE97, 0xDDBC80, 0xF3E0B5, 0xD1AC6E, 0xE4C68C, 0xEDD5A3, 0xC49A5E, 0xDFC088}},
    {"white", {0xF2F4FA}}};

Names namesOf(const NamedColours& known) {
  Names names(known.size());
  std::ranges::transform(known, names.begin(), &NamedColours::value_type::first);
  return names;
}

Colours coloursOf(std::string_view text, const NamedColours& known) {
  if (!trimmed(text).starts_with('#')) return known[parseChoiceIndex(text, namesOf(known))].second;
  Colours colours;
  for (const std::string& word : listedWords(text)) colours.push_back(parseColour(word) & 0xFFFFFF);
  if (colours.size() > 256) throw Error("expected 256 colours at most");
  return colours;
}

Word coloursWord(std::string& own, const NamedColours& known) {
  return {.text = own,
          .set =
              [&own, &known](std::string_view text) {
                coloursOf(text, known);
                own = lowerCase(trimmed(text));
              },
          .choices = namesOf(known),
          .takesList = true};
}

Word followWord(std::string& own) {
  const Names names{"none", "nearest", "leader"};
  return {own,
          [&own, names](std::string_view text) {
            own = toNumber(text) ? std::to_string(parseCount(text, FIRST_OBSTACLE_ID - 1))
                                 : std::string(names[parseChoiceIndex(text.empty() ? "none" : text, names)]);
          },
          names};
}

}  // namespace

Fields ViewSettings::fields() {
  return {
      Field("colour", choice(colouring, colouringNames), "What colours the balls, or for tension the links"),
      Field("time-rate", &timeRate, "Simulated seconds for each real one", "", {1e-9, 1e9}, Scale::times),
      Field("trails", &trails, "The balls leave trails"),
      Field("velocity-arrows", &velocityArrows,
            "On the balls in view or, among more than 600, on the chosen ones"),
      Field("momentum-arrows", &momentumArrows, "Likewise"),
      Field("force-arrows", &forceArrows,
            "Likewise: the weight, and the force of lasting contacts, links, attraction and fields"),
      Field("acceleration-arrows", &accelerationArrows, "Likewise"),
      Field("strobe", maybe(strobe, "none"), "The balls' places at multiples of this time stay in view", "s",
            {1e-9, 1e9}, Scale::times),
      Field("paths", &paths,
            "The window draws and measures the balls' paths or, among more than 50, the chosen ones'"),
      Field("usual-plots", &usualPlots, "A scene with no `[[plots]]` gets some that suit it"),
      Field("paused", &paused,
            "The window starts paused, or pauses when a timeline sets this, unless the run has an end"),
      Field("pause-at-collisions", &pauseAtCollisions, "The window pauses at each collision, likewise"),
      Field("colour-map", coloursWord(colourMap, colourMaps),
            "For speed, force, charge and the flow: a name, or a list of colours"),
      Field("palette", coloursWord(palette, palettes),
            "For groups, and balls with no colour of their own: likewise"),
      Field("texture", choice(texture, {"smooth", "sand"}),
            "Shiny balls, or matte and angular grains, whose usual palette is `sand`"),
      Field("background", colourWord(background), "By default, the theme's"),
      Field("outlines", &outlines, "The world's walls, the emitters' regions and the fields are drawn"),
      Field("glow", &glow, "How strongly bright things light their surroundings", "", {0, 10}),
      Field("motion-blur", &motionBlur, "The share of a frame for which the shutter is open", "",
            fractionRange),
      Field("trail-length", maybe(trailLength, "none"),
            "Turns on trails, which fade in so long a time of play", "s", {0, 60}),
      Field("caption", &caption, "Text at the foot of the picture").withLines(),
      Field("counter", choice(counter, {"none", "balls", "hits", "time", "seen"}),
            "A number at its head. The last counts the balls in view"),
      placeField("centre", maybe(centre, "the world's"), "Where the camera points"),
      Field("zoom", &zoom, "At 1 the whole world fits", "", {0.01, 1e9}),
      Field("follow", followWord(follow),
            "A ball to keep in view: its id, the one nearest to the centre, or the leader of a race"),
      Field("close-up", maybe(closeUp),
            "From that view, at 0, in to where the ball, or else the nearest, all but fills the picture, "
            "at 1",
            "", fractionRange)};
}

Colours ViewSettings::mapColours() const {
  Colours own = coloursOf(colourMap, colourMaps);
  if (own.size() == 1) return {own.front(), own.front()};
  if (!own.empty()) return own;
  if (colouring == Colouring::charge) return {CHARGE_COLOURS};
  return colouring == Colouring::vorticity ? Colours{SIGNED_VALUE_COLOURS} : Colours{VALUE_COLOURS};
}

Colours ViewSettings::paletteColours() const {
  const bool isSandy = palette == "usual" && texture == Texture::sand && colouring != Colouring::group;
  const Colours own = coloursOf(isSandy ? "sand" : palette, palettes);
  return !own.empty() ? own : colouring == Colouring::group ? Colours{GROUP_COLOURS} : Colours{BALL_COLOURS};
}

Fields FilmSettings::fields() {
  return {
      Field("seconds", maybe(seconds), "The film's length, unless --seconds gives it", "s", {0, 1e6}),
      Field("frame", choice(frame, {"landscape", "portrait", "square"}),
            "1920x1080, 1080x1920 or 1080x1080, unless there is a --resolution"),
      Field("sound", &sound, "Impacts and notes are heard"),
      Field("picture", &picture, "A PNG or JPEG file that the balls form when they come to rest"),
      Field("picture-at", maybe(pictureAt, "at rest"), "When they form it", "s", amountRange, Scale::times),
      Field("gpu-count", maybe(gpuCount),
            "The COUNT for the window and for films on a GPU, unless one is given. A small GPU takes fewer",
            "", {1, maxBalls})};
}

glm::ivec2 FilmSettings::pixels() const {
  return {frame == Frame::landscape ? 1920 : 1080, frame == Frame::portrait ? 1920 : 1080};
}

}  // namespace balls
