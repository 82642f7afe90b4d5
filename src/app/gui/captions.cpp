#include "app/gui/captions.hpp"

#include "app/gui/widgets.hpp"

namespace balls {
namespace {

// What is empty reads well as the scene's tables have it.
struct Wording {
  std::string_view caption;
  std::string_view meaning{};
};

// By the longest end of the key that is listed.
Wording wordingOf(std::string_view key) {
  static const std::map<std::string_view, Wording> wordings{
      {"scattering", {"Kind"}},
      {"paused", {"Starts paused"}},
      {"dt", {"Time step"}},
      {"locked", {"Piston stays put"}},
      {"trigger", {"Acts when", "Whether a ball counts as it touches, or as its centre crosses"}},
      {"takes-added", {"Takes new balls", "Balls that are poured or come from a source join this group"}},
      {"past", {"Head start", "So many balls count as made before the start, which shifts its rhythm"}},
      {"text", {"", "The letters that it shows, or that its balls form"}},
      {"over", {"Over pulleys"}},
      {"at", {"Held at"}},
      {"electric", {"Electric field"}},
      {"magnetic", {"Magnetic field"}},
      {"diffusion", {"Wandering"}},
      {"orbit", {"On orbits"}},
      {"gravitation", {"Gravitation, G"}},
      {"coulomb", {"Coulomb, k"}},
      {"sigma", {"Contact size, σ", "The distance at which the attraction turns into repulsion"}},
      {"belt", {"Belt speed"}},
      {"name", {"", "What plots, links and lists call it"}},
      {"restitution", {"", "How bouncy: 1 keeps all the speed of an impact, and 0 none"}},
      {"friction", {"", "How much sliding is resisted: the greatest sideways force over the pressing one"}},
      {"static-friction", {"", "The friction until sliding starts. It is never less than the other"}},
      {"rolling-resistance", {"", "How soon a rolling ball comes to rest"}},
      {"boundary", {"Edges", "Walls, or edges at which a ball comes back in at the other side"}},
      {"sleep", {"Let balls sleep"}},
      {"seed", {"Random seed"}},
      {"partition", {"Find pairs by", "How the balls that touch are found"}},
      {"resize",
       {"More balls shrink", "What gives way when the scene is opened with another number of balls"}},
      {"fixed", {"Keeps its count", "It keeps its number of balls when the scene is opened with more"}},
      {"overlap", {"Overlap allowed"}},
      {"region", {"Area", "Its lower left corner, and its upper right one"}},
      {"layout", {"Arrangement"}},
      {"line", {"", "The balls lie evenly along it, from end to end"}},
      {"equal-speeds", {"All equally fast"}},
      {"drift", {"Common velocity"}},
      {"falloff", {"Thins out over"}},
      {"enabled", {"Switched on"}},
      {"image", {"Picture file"}},
      {"fill", {"Balls stay", "An open shape has balls on either side"}},
      {"repeat", {"Copies"}},
      {"stagger", {"Shift odd rows"}},
      {"rotate", {"Turning speed"}},
      {"stroke", {"Range of travel"}},
      {"travel", {"Starts at"}},
      {"histogram.of", {"Shows"}},
      {"histogram.range", {"", "The least and the greatest value that it shows"}},
      {"bins", {"Slices", "Into how many parts it is cut"}},
      {"side", {"Counts from"}},
      {"linear", {"Drag per speed"}},
      {"quadratic", {"Drag per speed²"}},
      {"epsilon", {"Depth, ε"}},
      {"cutoff", {"Reach"}},
      {"break-force", {"Breaks at"}},
      {"components", {"Fixed to"}},
      {"balls", {"Ball numbers", "Each of these is tied to the next"}},
      {"ball", {"Ball number", "Of the ball that is tied to the anchor"}},
      {"chain", {"Chain of"}},
      {"mesh", {"Mesh of"}},
      {"rest", {"Slack at"}},
      {"damping", {"", "Resists the speed of stretching or turning"}},
      {"start", {"Started by", "The gate or counter that starts it"}},
      {"stop", {"Stopped by", "The gate or counter that stops it"}},
      {"started", {"Started at"}},
      {"stopped", {"Stopped at", "When it was stopped by hand"}},
      {"quantity", {"Shows"}},
      {"profile", {"Slices along"}},
      {"average", {"Report means"}},
      {"finish", {"", "The line that the balls must reach"}},
      {"text-size", {"", "1 is the usual size"}},
      {"index", {"Refractive index"}},
      {"absorption-length", {"Absorbed within"}},
      {"scattering-length", {"Scattered within"}},
      {"reemission", {"Glows again"}},
      {"emission", {"Glows at"}},
      {"light-yield", {"Light per joule", "Of a collision inside it"}},
      {"cerenkov-yield",
       {"Cerenkov light", "From a ball that outruns light in it. Lower the speed of light to see it"}},
      {"light-speed", {"Speed of light"}},
      {"bounces", {"Most bounces"}},
      {"records", {"Points kept"}},
      {"duration", {"Longest flight"}},
      {"ball-time", {"Balls run for", "For how long the balls move when rays are traced without a window"}},
      {"critical-q", {"Critical Q"}},
      {"m", {"Cut-off, m"}},
      {"open", {"Open share", "The part of each period for which it lets rays through"}},
      {"chance", {"", "That a neutron is turned"}},
      {"lattice-spacings", {"Plane spacings"}},
      {"view.colour", {"Colour by"}},
      {"trails", {"", "The balls leave trails that fade"}},
      {"velocity-arrows", {"", "On the balls in view or, among more than 600, on the selected ones"}},
      {"momentum-arrows", {"", "Mass times velocity, on the balls in view or the selected ones"}},
      {"force-arrows", {"", "The weight, and the forces of contacts, links and fields"}},
      {"acceleration-arrows", {"Acceleration arrows", "On the balls in view or the selected ones"}},
      {"strobe", {"", "Leaves a picture of each ball every so many seconds, as a flashing lamp would"}},
      {"paths",
       {"", "Draws and measures the balls' paths or, among more than 50, those of the selected ones"}},
      {"colour-map", {"Colour scale", "For colouring by speed, force, charge or flow"}},
      {"palette", {"", "For groups, and for balls with no colour of their own"}},
      {"outlines", {"Show outlines"}},
      {"counter", {"Big counter", "A number at the top of the picture"}},
      {"texture", {"", "Shiny balls, or matte and angular grains of sand"}},
      {"close-up", {"", "0 is the view as it is, and at 1 a ball fills the picture"}},
      {"film.picture", {"Form a picture"}}};
  while (!wordings.contains(key) && key.find('.') != std::string_view::npos)
    key.remove_prefix(key.find('.') + 1);
  return wordings.contains(key) ? wordings.at(key) : Wording();
}

}  // namespace

std::string captionOf(std::string_view key) {
  const std::string_view caption = wordingOf(key).caption;
  return caption.empty() ? inWords(key.substr(key.rfind('.') + 1)) : std::string(caption);
}

std::string captionOfChoice(std::string_view word) {
  static const std::map<std::string_view, std::string_view> captions{{"auto", "Automatic"},
                                                                     {"usual", "Standard"},
                                                                     {"periodic", "Wrap round"},
                                                                     {"periodic-x", "Sides wrap round"},
                                                                     {"periodic-y", "Top and floor wrap"},
                                                                     {"rim", "A ball touches"},
                                                                     {"centre", "Its centre crosses"},
                                                                     {"flat", "On either side"},
                                                                     {"interior", "Inside"},
                                                                     {"monitor", "Counter"},
                                                                     {"thermal", "Hot or cold"},
                                                                     {"boundary", "Glass"},
                                                                     {"surface", "Mirror or detector"},
                                                                     {"segment", "Straight wall"},
                                                                     {"image", "Picture"},
                                                                     {"ball", "Each ball's own"},
                                                                     {"vorticity", "Swirl"},
                                                                     {"seen", "Balls in view"},
                                                                     {"lattice", "Rows"},
                                                                     {"pairs", "Trying them all"},
                                                                     {"grid", "A grid"},
                                                                     {"space", "Nothing, time kept"},
                                                                     {"world", "Nothing"},
                                                                     {"s", "Across the plane"},
                                                                     {"p", "In the plane"}};
  if (captions.contains(word)) return std::string(captions.at(word));
  return word.ends_with(".cl") ? std::string(word) : inWords(word);
}

std::string helpOf(const Field& field, std::string_view key) {
  if (const std::string_view own = wordingOf(key).meaning; !own.empty()) return std::string(own);
  std::string meaning;
  for (std::string_view rest = field.help; !rest.empty();) {
    const std::string_view sentence = rest.substr(0, std::min(rest.find(". "), rest.size()) + 2);
    rest.remove_prefix(sentence.size());
    const auto has = [&](std::string_view sign) { return sentence.find(sign) != std::string_view::npos; };
    if (std::ranges::none_of(Names{"--", "COUNT", "[[", "Likewise", "ee below"}, has)) meaning += sentence;
  }
  std::erase(meaning, '`');
  return meaning;
}

std::string absenceOf(const Field& field) {
  static const std::map<std::string_view, std::string_view> phrases{{"auto", "automatic"},
                                                                    {"the world's", "same as the world"},
                                                                    {"the friction", "same as Friction"},
                                                                    {"as they mix", "from their own"},
                                                                    {"as it starts", "as it was drawn"}};
  return std::string(phrases.contains(field.ifAbsent) ? phrases.at(field.ifAbsent) : field.ifAbsent);
}

std::string limitsOf(const Field& field) {
  constexpr double huge = 1e5, tiny = 1e-5;
  const auto [low, high] = field.range;
  const std::string unit = field.unit.empty() ? "" : fmt::format(" {}", field.unit);
  if (low <= -huge) return "";
  if (high < huge) return fmt::format("From {:g} to {:g}{}", low < tiny && low > 0 ? 0 : low, high, unit);
  return low > 0 && low < tiny ? "More than 0" + unit : fmt::format("{:g}{} or more", low, unit);
}

}  // namespace balls
