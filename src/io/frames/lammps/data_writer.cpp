#include "io/frames/ball_rows.hpp"
#include "io/frames/lammps/data.hpp"
#include "platform/atomic_file.hpp"

namespace balls {
namespace {

// LAMMPS may take what is beyond 254 bytes for another line.
std::string dataComment(const std::string& text) {
  std::size_t end = std::min<std::size_t>(text.size(), 240);
  while (end < text.size() && end > 0 && (text[end] & 0xC0) == 0x80) --end;  // within a letter of UTF-8
  return fmt::format("# {}\n", onOneLine(text.substr(0, end)));
}

std::string dataHeader(const BallFrame& frame, bool countsFromZero, bool charged,
                       const Provenance& provenance) {
  std::string text =
      fmt::format("LAMMPS data file, atom_style = {}, dimension = 2, units = si, boundary = {} {} p{}\n",
                  charged ? "hybrid sphere charge" : "sphere", frame.isPeriodic(0) ? 'p' : 'f',
                  frame.isPeriodic(1) ? 'p' : 'f', countsFromZero ? ", id_offset = 1" : "");
  text += dataComment(provenance.sentence());
  for (std::size_t index = 0; index < frame.groups.size(); ++index)
    text += dataComment(fmt::format("type {}: {}", index + 1, frame.groups[index]));
  return text + fmt::format("\n{} atoms\n{} atom types\n\n0 {} xlo xhi\n0 {} ylo yhi\n-0.5 0.5 zlo zhi\n",
                            frame.balls.size(), std::max<std::size_t>(frame.groups.size(), 1), frame.size->x,
                            frame.size->y);
}

// The style `charge` wants a mass for each type, although a sphere's own prevails.
std::string massesOfTypes(const BallFrame& frame) {
  std::vector<float> masses(std::max<std::size_t>(frame.groups.size(), 1), 1);
  for (const Ball& ball : frame.balls) masses.at(ball.group) = ball.mass;
  std::string text = "\nMasses\n\n";
  for (std::size_t type = 0; type < masses.size(); ++type)
    text += fmt::format("{} {}\n", type + 1, masses[type]);
  return text;
}

}  // namespace

void writeLammpsData(const std::filesystem::path& path, const BallFrame& frame,
                     const Provenance& provenance) {
  const std::vector<Ball>& balls = frame.balls;
  const std::uint32_t offset = !balls.empty() && balls.front().id == 0 ? 1 : 0;  // LAMMPS has no atom 0
  if (!balls.empty() && balls.back().id + offset > INT32_MAX)
    throw Error("ball {} has too large an id for LAMMPS. Save a .csv table", balls.back().id);
  AtomicFile file(path);
  const bool charged = hasCharges(balls);
  std::string text = dataHeader(frame, offset > 0, charged, provenance);
  if (charged) text += massesOfTypes(frame);
  const auto addSection = [&](std::string_view title, const auto& addRow) {
    if (!balls.empty()) text += fmt::format("\n{}\n\n", title);
    for (std::size_t k = 0; k < balls.size(); ++k) {
      addRow(balls[k], frame.images[k]);
      if (text.size() > 1 << 20) file.write(std::exchange(text, {}));
    }
  };
  addSection(charged ? "Atoms # hybrid" : "Atoms # sphere", [&](const Ball& ball, glm::ivec2 image) {
    const double density = ball.mass / sphereVolume(ball.radius);
    if (charged) {
      fmt::format_to(std::back_inserter(text), "{} {} {} {} 0 {} {:.10g} {} {} {} 0\n", ball.id + offset,
                     ball.group + 1, ball.position.x, ball.position.y, 2 * ball.radius, density, ball.charge,
                     image.x, image.y);
      return;
    }
    fmt::format_to(std::back_inserter(text), "{} {} {} {:.10g} {} {} 0 {} {} 0\n", ball.id + offset,
                   ball.group + 1, 2 * ball.radius, density, ball.position.x, ball.position.y, image.x,
                   image.y);
  });
  addSection("Velocities", [&](const Ball& ball, glm::ivec2) {
    fmt::format_to(std::back_inserter(text), "{} {} {} 0 0 0 {}\n", ball.id + offset, ball.velocity.x,
                   ball.velocity.y, ball.spin);
  });
  file.write(text);
  file.commit();
}

}  // namespace balls
