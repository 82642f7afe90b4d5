#include "session/readings/recorder.hpp"

#include "engine/measure/groups.hpp"

namespace balls {
namespace {

// With a piston, only some of the walls bear the gas.
double pressureOn(const Region& gas, const Sample& sample, const Settings& world) {
  if (gas == Region{{0, 0}, world.size}) return sample.pressure;
  double force = 0, length = 0;
  for (int wall = 0; wall < layout::WALL_COUNT; ++wall) {
    const int axis = wall / 2;
    if (world.isPeriodic(axis) || (wall % 2 == 0 ? gas.low[axis] > 0 : gas.high[axis] < world.size[axis]))
      continue;
    force += sample.wallPressures.at(wall) * world.size[1 - axis];
    length += gas.size()[1 - axis];
  }
  return length > 0 ? force / length : sample.pressure;
}

}  // namespace

void Recorder::put(std::string key, std::string label, std::string_view unit, double value,
                   std::size_t smoothing) {
  Series& series = playback.session.series;
  std::ranges::replace(key, ',', ' ');
  const std::size_t column = series.indexOf({std::move(key), std::move(label), unit});
  latest_.values.resize(series.columns.size(), NAN);
  latest_.unsmoothed.resize(series.columns.size(), NAN);
  latest_.values[column] = latest_.unsmoothed[column] = value;
  double seconds = std::isfinite(value) ? latest_.sample.seconds : 0;
  double sum = seconds > 0 ? value * seconds : 0;
  for (std::size_t row = series.upTo(std::nextafter(latest_.sample.time, -1)); row > 0 && smoothing > 1;
       --smoothing) {
    const Series::Row& earlier = *series.rows[--row];
    if (!std::isfinite(valueIn(earlier.unsmoothed, column))) break;
    sum += earlier.unsmoothed[column] * earlier.sample.seconds;
    seconds += earlier.sample.seconds;
    if (seconds > 0) latest_.values[column] = sum / seconds;
  }
}

void Recorder::readWorld(const std::vector<Component>& standing) {
  const Settings& world = playback.session.scene().settings;
  const Sample& sample = latest_.sample;
  const Measurements& now = sample.now;
  const Region gas = cutByPistons({{0, 0}, world.size}, standing, world.fall());
  put("time", "Time", "s", sample.time);
  put("energy", "Total energy", "J", now.energy());
  put("kinetic-energy", "Kinetic energy", "J", now.kineticEnergy);
  put("potential-energy", "Potential energy", "J", now.potentialEnergy);
  put("momentum-x", "Momentum in x", "kg m/s", now.momentum.x);
  put("momentum-y", "Momentum in y", "kg m/s", now.momentum.y);
  put("temperature", "Temperature, kT", "J", now.temperature);
  put("pressure", "Pressure", "N/m", sample.seconds > 0 ? pressureOn(gas, sample, world) : NAN, 40);
  put("volume", "Volume", "m²", gas.size().x * gas.size().y);
  put("balls", "Balls", "", static_cast<double>(now.balls));
  put("collisions", "Collisions", "", static_cast<double>(now.collisions + now.wallCollisions));
  put("collision-rate", "Collisions of a ball", "/s", sample.seconds > 0 ? sample.collisionRate : NAN, 20);
}

void Recorder::putOf(const std::string& part, std::string_view what, std::string_view unit, double value,
                     std::size_t smoothing) {
  std::string words(what);
  std::ranges::replace(words, '-', ' ');
  if (words.size() > 2) words[0] = static_cast<char>(std::toupper(words[0]));
  put(fmt::format("{}.{}", part, what), fmt::format("{} of {}", words, part), unit, value, smoothing);
}

// A gauge of the same name comes later, and its temperature holds.
void Recorder::readMatter() {
  constexpr std::size_t most = 12;
  const System& system = playback.session.system();
  for (const GroupReading& group : readGroups(system, most)) {
    putOf(group.name, "balls", "", static_cast<double>(group.balls));
    putOf(group.name, "kinetic-energy", "J", group.kineticEnergy);
    putOf(group.name, "temperature", "J", group.temperature);
    putOf(group.name, "x", "m", group.balls > 0 ? group.centre.x : NAN);
    putOf(group.name, "y", "m", group.balls > 0 ? group.centre.y : NAN);
  }
  const Links& links = system.stepper.links;
  for (std::uint32_t index = 0, named = 0; index < links.list().size() && named < most; ++index) {
    const Link& link = links.list()[index];
    if (link.name.empty()) continue;
    named++;
    const LinkReading reading = links.reading(index);
    putOf(link.name, "tension", "N", reading.tension);
    if (link.breakForce) putOf(link.name, "broken", "", static_cast<double>(reading.broken));
  }
}

void Recorder::readParts(const std::vector<Component>& standing) {
  const Scene& scene = playback.session.scene();
  std::vector<Region> regions;
  std::vector<std::string> names;
  for (const Instrument& instrument : scene.instruments) {
    if (instrument.kind != Instrument::Kind::gauge) continue;
    regions.push_back(cutByPistons(instrument.region, standing, scene.settings.fall()));
    names.push_back(instrument.name);
  }
  auto name = names.begin();
  for (const GaugeReading& gauge : gauges_.read(playback.session.simulation(), regions)) {
    putOf(*name, "count", "", static_cast<double>(gauge.count));
    putOf(*name, "temperature", "J", gauge.temperature);
    putOf(*name, "pressure", "N/m", gauge.pressure, 8);
    putOf(*name++, "volume", "m²", gauge.region.size().x * gauge.region.size().y);
  }
  constexpr std::size_t mostComponents = 200;
  for (std::size_t index = 0; index < std::min(standing.size(), mostComponents); ++index) {
    const Component& own = standing[index];
    const std::string part = own.name.empty() ? fmt::format("component {}", index + 1) : own.name;
    if (kindOf(own.surface).counts) putOf(part, "count", "", static_cast<double>(counts_[index].detected));
    if (own.piston() != nullptr) putOf(part, "travel", "m", own.piston()->travel);
  }
  constexpr std::size_t mostBalls = 10;
  for (const Ball& ball : std::span(balls_).first(std::min(balls_.size(), mostBalls))) {
    const std::string part = fmt::format("ball {}", ball.id);
    const glm::dvec2 velocity = ball.velocity;
    putOf(part, "x", "m", ball.position.x);
    putOf(part, "y", "m", ball.position.y);
    putOf(part, "vx", "m/s", velocity.x);
    putOf(part, "vy", "m/s", velocity.y);
    putOf(part, "speed", "m/s", glm::length(velocity));
    putOf(part, "spin", "rad/s", ball.spin);
  }
}

void Recorder::record(const std::vector<std::uint32_t>& chosen, bool atOnce) {
  constexpr std::size_t mostRows = 4000;
  Session& session = playback.session;
  Simulation& simulation = session.simulation();
  const std::tuple state(session.changes(), simulation.steps(), chosen);
  const bool isDue =
      atOnce || playback.paused || sinceReading_.seconds() > std::max(0.045, 60 * readingSeconds_);
  if (state == read_ || !isDue || playback.isSeeking()) return;
  read_ = state;
  sinceReading_ = {};

  Series& series = session.series;
  const double time = simulation.time();
  const std::size_t earlier = series.upTo(std::nextafter(time, -1));
  const Measurements now = simulation.measure();
  latest_ = {sampleBetween(earlier == 0 ? now : series.rows[earlier - 1]->sample.now, now,
                           simulation.settings(), time)};
  std::vector<std::uint32_t> ids = chosen;
  const auto takeBallOf = [&](const std::string& key) {
    const auto id = key.starts_with("ball ") ? toNumber(key.substr(5, key.find('.') - 5)) : std::nullopt;
    if (id >= 0 && id < NO_BALL) ids.push_back(static_cast<std::uint32_t>(*id));
  };
  for (const Instrument& instrument : session.scene().instruments) takeBallOf(instrument.quantity);
  for (const PlotSettings& plot : session.scene().plots) {
    takeBallOf(plot.x);
    std::ranges::for_each(plot.curves(), takeBallOf);
    ids.insert(ids.end(), plot.balls.begin(), plot.balls.end());
  }
  balls_ = picker_.pick(session.system(), ids);
  counts_ = simulation.components().readings();
  const std::vector<Component> standing = simulation.components().standing();
  readWorld(standing);
  readMatter();
  readParts(standing);
  // Rows that lie ahead are from the first time through, and still hold.
  if (series.upTo(time) == series.rows.size()) {
    series.rows.resize(earlier);
    series.rows.push_back(std::make_shared<Series::Row>(latest_));
    if (series.rows.size() > mostRows) series.rows.pop_front();
  }
  // One slow reading, which has built a kernel, says nothing of the next.
  readingSeconds_ = std::min(sinceReading_.seconds(), 0.001 + 2 * readingSeconds_);
}

std::vector<Column> Recorder::columns() const {
  const std::vector<Column>& all = playback.session.series.columns;
  std::vector<Column> live;
  for (std::size_t column = 0; column < all.size(); ++column) {
    const bool isOfWorld = all[column].key.find('.') == std::string::npos;
    if (isOfWorld || std::isfinite(valueIn(latest_.values, column))) live.push_back(all[column]);
  }
  return live;
}

const Distributions& Recorder::distributions(bool atOnce) {
  if (!distributions_ || atOnce || sinceCounting_.seconds() > std::max(0.08, 60 * countingSeconds_)) {
    const bool isFirst = !distributions_;
    sinceCounting_ = {};
    distributions_ = meter_.read(playback.session.system(), playback.session.simulation().measure());
    if (!isFirst) countingSeconds_ = sinceCounting_.seconds();
  }
  return *distributions_;
}

double Recorder::readingOf(const Instrument& stopwatch) const {
  const std::vector<Component>& components = playback.session.scene().apparatus.components;
  const double now = playback.session.simulation().time() - playback.lag();
  const auto timeOf = [&](const std::string& gate, std::optional<double> byHand) {
    if (gate.empty()) return byHand.value_or(never);
    const auto index =
        static_cast<std::size_t>(std::ranges::find(components, gate, &Component::name) - components.begin());
    return index < std::min(counts_.size(), components.size()) && counts_[index].pass
               ? counts_[index].pass->time
               : never;
  };
  const double start = timeOf(stopwatch.start, stopwatch.started);
  const double stop = timeOf(stopwatch.stop, stopwatch.stopped);
  return std::max(0.0, (stop >= start ? std::min(stop, now) : now) - start);
}

std::vector<MonitorHistogram> Recorder::monitors() const {
  const Components& components = playback.session.simulation().components();
  const std::vector<ComponentReading>& balls = counts_;
  const std::vector<ComponentReading>& rays = playback.session.events().readings();
  std::vector<MonitorHistogram> all;
  for (std::size_t index = 0; index < std::min(balls.size(), components.list().size()); ++index) {
    const Component& component = components.list()[index];
    if (component.bins() == 0) continue;
    if (index < rays.size() && rays[index].histogram.size() == component.bins())
      all.push_back({index, &component, true, rays[index]});
    if (!playback.session.showsBeamsAlone() && balls[index].histogram.size() == component.bins())
      all.push_back({index, &component, false, balls[index]});
  }
  return all;
}

}  // namespace balls
