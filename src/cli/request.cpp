#include "cli/request.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <fmt/format.h>

#include "core/parse.hpp"
#include "io/scene_file.hpp"
#include "io/snapshot.hpp"

namespace balls {
namespace {

constexpr std::string_view usage = R"(Bouncing balls, from three to millions, on OpenCL and OpenGL.

Usage:
  balls [SCENE] [COUNT] [options]                       open a window; H there shows the keys
  balls run [SCENE] [COUNT] (--time T | --steps K) ...  simulate without a window
  balls record [SCENE] [COUNT] --seconds S --output F   render a film without a window
  balls trace SCENE [COUNT] [--event DIR]               run rays of light or neutrons to their end
  balls history DIR [DIR2]                              print an event's histories, or compare two
  balls scenes [NAME]                                   list the built-in scenes, or print one
  balls devices                                         list the OpenCL devices
  balls bench [SCENE] [COUNT]                           measure speed and accuracy
  balls validate [--full]                               check the physics against known values

COUNT is a number such as 1000, 1e6 or 2.5M. Units are metres, kilograms and seconds.
)";

const std::vector<std::string_view> commandNames{"run",    "devices", "bench",   "validate", "scenes",
                                                 "record", "trace",   "history", "version",  "help"};

// Declares flags, each with the commands that it means something to.
class Flags {
 public:
  using Commands = std::vector<Command>;

  Flags() {
    app_.set_help_flag();
    app_.allow_extras();
    app_.get_formatter()->column_width(28);
  }

  void beginGroup(std::string title) { group_ = std::move(title); }

  void value(std::string_view name, std::string_view placeholder, std::string_view help,
             const Commands& commands, const std::function<void(std::string_view)>& take) {
    const std::string flag = fmt::format("--{}", name);
    const auto parse = [=](const std::string& text) { inContext(flag, [&] { take(text); }); };
    remember(app_.add_option_function<std::string>(flag, parse, std::string(help))
                 ->type_name(std::string(placeholder))
                 ->take_last(),
             commands);
  }

  void toggle(const std::string& names, const std::string& help, const Commands& commands, bool& target,
              bool value = true) {
    remember(app_.add_flag_callback(
                 names, [&target, value] { target = value; }, help),
             commands);
  }

  // Returns the words that are not flags.
  std::vector<std::string> parse(int argc, const char* const* argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      throw Error("{}. See balls --help", error.what());
    }
    std::vector<std::string> words = app_.remaining();
    for (const std::string& word : words) {
      if (!word.starts_with('-') || toNumber(word)) continue;
      throw Error("there is no option {}.{}", word, suggestion(word, {names_.begin(), names_.end()}));
    }
    return words;
  }

  void requireRelevant(Command command) const {
    for (const auto& [option, commands] : options_) {
      if (option->count() == 0 || commands.empty() || std::ranges::find(commands, command) != commands.end())
        continue;
      throw Error("{} does not apply to {}. See balls --help", option->get_name(),
                  command == Command::window
                      ? "the window"
                      : fmt::format("`balls {}`", commandNames.at(static_cast<std::size_t>(command) - 1)));
    }
  }

  [[nodiscard]] std::string help() const {
    return CLI::Formatter(formatter()).make_groups(&app_, CLI::AppFormatMode::Normal);
  }

 private:
  [[nodiscard]] const CLI::Formatter& formatter() const {
    return dynamic_cast<const CLI::Formatter&>(*app_.get_formatter());
  }

  void remember(CLI::Option* option, const Commands& commands) {
    option->group(group_);
    options_.emplace_back(option, commands);
    names_.push_back(option->get_name());
  }

  CLI::App app_;
  std::string group_;
  std::vector<std::pair<CLI::Option*, Commands>> options_;
  std::vector<std::string> names_;
};

using Text = std::string_view;

void declareWorld(Flags& flags, Request& request) {
  const Flags::Commands withScene{Command::window, Command::record, Command::run, Command::bench,
                                  Command::trace};
  flags.beginGroup("The world");
  for (const SettingSpec& setting : settingTable()) {
    Flags::Commands commands = withScene;
    if (setting.name == "dt" || setting.name == "seed" || setting.name == "partition")
      commands.push_back(Command::validate);
    flags.value(setting.name, setting.placeholder, setting.help, commands, [&request, &setting](Text text) {
      Settings trial;
      setting.assign(trial, text);
      if (setting.name == "size") request.scaling.size = trial.size;
      request.settings[std::string(setting.name)] = text;
    });
  }
  flags.value("packing", "P", "The balls' area over the world's", withScene,
              [&](Text text) { request.scaling.packing = parseNumber(text, 1e-9, maxPacking); });
}

void declareRun(Flags& flags, Request& request) {
  const Flags::Commands running{Command::window, Command::record, Command::run};
  const Flags::Commands timed{Command::window, Command::run, Command::bench, Command::trace};
  flags.beginGroup("The run");
  flags.value("time", "T", "Stop after exactly T simulated seconds", timed,
              [&](Text text) { request.length.time = parseNumber(text, 0, 1e15); });
  flags.value("steps", "K", "Stop after K steps", timed,
              [&](Text text) { request.length.steps = parseCount(text, UINT64_MAX - 1); });
  flags.value("warmup", "T", "Simulate T seconds first, left out of all counts, averages and timings",
              {Command::window, Command::run, Command::bench, Command::record, Command::trace},
              [&](Text text) { request.length.warmup = parseNumber(text, 0, 1e15); });
  flags.value("load", "FILE", "Take the balls from a .csv, or resume an .npz snapshot", running,
              [&](Text text) { request.load = text; });
  flags.value("save", "FILE", "At the end, write a .csv, an .npz snapshot or a .toml scene", running,
              [&](Text text) { request.save = text; });
  const Flags::Commands sampled{Command::window, Command::run};
  flags.value("log", "FILE", "Write the measurements to a CSV file", sampled,
              [&](Text text) { request.log = text; });
  flags.value("trajectory", "FILE", "Write the balls to an extended XYZ file", sampled,
              [&](Text text) { request.trajectory = text; });
  flags.value("every", "T", "The interval for those two; by default a hundredth of --time, or else 0.1 s",
              sampled, [&](Text text) { request.length.every = parseNumber(text, 1e-12, 1e15); });
  flags.value("device", "N", "The OpenCL device, as `balls devices` numbers them", {},
              [&](Text text) { request.device = parseCount(text, 1000); });
  flags.toggle("--json", "Print one JSON object on stdout", {}, request.json);
}

void declareWindow(Flags& flags, Request& request) {
  const Flags::Commands window{Command::window};
  const Flags::Commands drawn{Command::window, Command::record};
  WindowOptions& options = request.window;
  flags.beginGroup("The window and films");
  flags.value("resolution", "WxH", "The size in pixels", drawn, [&](Text text) {
    const glm::dvec2 size = parseSize(text, 1, 16384);
    options.resolution = glm::ivec2(size);
    if (glm::dvec2(*options.resolution) != size) throw Error("expected whole pixels, got '{}'", text);
  });
  flags.value("draw", "MODE", "Draw balls of about a pixel as points (auto), or all as triangle fans (fans)",
              drawn, [&](Text text) {
                options.drawing = parseChoice<Drawing>(text, {"auto", "fans"});
              });
  flags.value("sharing", "MODE", "Share the VBO between OpenCL and OpenGL: auto, on or off",
              {Command::window, Command::run, Command::record}, [&](Text text) {
                options.sharing = parseChoice<Sharing>(text, {"auto", "on", "off"});
              });
  flags.value("frames", "K", "Quit after K frames", window, [&](Text text) {
    options.frames = parseCount(text, UINT64_MAX);
    if (options.frames == 0U) throw Error("expected at least 1");
  });
  flags.value("screenshot", "FILE", "Save the last frame as a PNG", window,
              [&](Text text) { options.screenshot = text; });
  flags.value("colour", "BY", fmt::format("Colour by {}", fmt::join(colouringNames(), ", ")), drawn,
              [&](Text text) { request.colouring = parseChoice<Colouring>(text, colouringNames()); });
  flags.value("time-rate", "R", "Simulated seconds for each real one", drawn,
              [&](Text text) { request.timeRate = parseNumber(text, 1e-6, 1e6); });
  flags.value("ui-scale", "S", "The size of text, in place of the display's scale", window,
              [&](Text text) { options.uiScale = parseNumber(text, 0.5, 8); });
  flags.value("theme", "NAME", "dark or light", drawn, [&](Text text) {
    options.light = parseChoice<bool>(text, {"dark", "light"});
  });
  flags.toggle("--trails", "Let the balls leave trails", drawn, options.trails);
  flags.value("output", "FILE", "record: an .mp4, .webm or .gif film, or .png frames", {Command::record},
              [&](Text text) { request.output = text; });
  flags.value("seconds", "S", "record: the film's length; 0 for one picture", {Command::record},
              [&](Text text) { request.seconds = parseNumber(text, 0, 1e6); });
  flags.value("fps", "F", "record: frames a second, 60 by default", {Command::record},
              [&](Text text) { request.framesPerSecond = parseNumber(text, 1, 1000); });
  flags.toggle("--paused", "Start paused", window, options.paused);
  flags.toggle("--no-overlay", "Start with the panel hidden", window, options.overlay, false);
}

void declareEvents(Flags& flags, Request& request) {
  const Flags::Commands writing{Command::run, Command::trace};
  const Flags::Commands tracing{Command::run, Command::trace, Command::window, Command::record,
                                Command::bench};
  flags.beginGroup("Rays and histories");
  flags.value("event", "DIR", "Write every particle's history as NumPy files; a run's balls go in DIR/balls",
              writing, [&](Text text) {
                if (text.empty()) throw Error("expected a folder");
                request.event = text;
                request.trace.keep = true;
              });
  flags.toggle("--records", "Add the step records to the event", writing, request.trace.records);
  flags.value("hit-mask", "FLAGS", "A hit has all of these, such as 'SD|CK'; SD by default", writing,
              [&](Text text) { request.trace.hitMask = parseMask(text); });
  flags.value("bounces", "K", "Stop a ray after K steps; the scene's, or 9", tracing,
              [&](Text text) { request.bounces = parsePositive(text, maxBounces); });
  flags.value("max-records", "M", "Records for each particle, up to 16; the scene's, or 10", tracing,
              [&](Text text) { request.records = parsePositive(text, maxRecords); });
  flags.value("chunk", "N", "Rays to trace at a time, which changes no result",
              {Command::run, Command::trace, Command::bench},
              [&](Text text) { request.trace.chunk = parsePositive(text, 1 << 24); });
}

void takeWords(std::span<const std::string> words, Request& request) {
  if (const auto name = words.empty() ? commandNames.end() : std::ranges::find(commandNames, words.front());
      name != commandNames.end()) {
    request.command = static_cast<Command>(name - commandNames.begin() + 1);
    words = words.subspan(1);
  }
  if (request.command == Command::history) {
    request.folders.assign(words.begin(), words.end());
    return;
  }
  const bool takesScene = request.command != Command::devices && request.command != Command::validate;
  for (const std::string& word : words) {
    const bool isCount = word.find_first_of("0123456789+-") == 0 && word.find(".toml") == std::string::npos &&
                         word.find(".csv") == std::string::npos && !isSnapshotPath(word);
    if (!takesScene || (isCount ? request.scaling.count.has_value() : request.scene.has_value())) {
      throw Error("did not expect '{}'{}. See balls --help", word,
                  request.scene ? " after '" + *request.scene + "'" : "");
    }
    if (isCount) {
      request.scaling.count = inContext("the count", [&] { return parseCount(word, UINT64_MAX); });
    } else {
      request.takeSceneWord(word);
    }
  }
}

}  // namespace

void Request::takeSceneWord(const std::string& word) {
  if (load.empty() && (isSnapshotPath(word) || lowerCase(word).ends_with(".csv"))) {
    load = word;
  } else {
    scene = word;
  }
}

void Request::applyTo(Settings& target) const {
  for (const SettingSpec& setting : settingTable()) {
    if (const auto text = settings.find(setting.name); text != settings.end())
      setting.assign(target, text->second);
  }
}

Request parseCommandLine(int argc, const char* const* argv) {
  Request request;
  bool help = false;
  bool version = false;
  Flags flags;
  declareWorld(flags, request);
  declareRun(flags, request);
  declareWindow(flags, request);
  declareEvents(flags, request);
  flags.beginGroup("Other");
  flags.toggle("--full", "validate: add the slow checks", {Command::validate}, request.full);
  flags.value("only", "NAME", "validate: run only the checks whose name starts so", {Command::validate},
              [&](Text text) { request.only = text; });
  flags.toggle("--version", "Print the version", {}, version);
  flags.toggle("-h,--help", "Print this help", {}, help);

  takeWords(flags.parse(argc, argv), request);
  request.window.snapshot = isSnapshotPath(request.save)   ? request.save
                            : isSnapshotPath(request.load) ? request.load
                                                           : "";
  if (version) request.command = Command::version;
  if (help) request.command = Command::help;
  if (!help && !version) flags.requireRelevant(request.command);
  request.helpText = fmt::format("{}SCENE is a .toml file, or one of: {}.\n{}", usage,
                                 fmt::join(builtInSceneNames(), ", "), flags.help());
  return request;
}

}  // namespace balls
