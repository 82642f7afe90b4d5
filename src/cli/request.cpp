#include "cli/request.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/commands.hpp"
#include "cli/kernel_question.hpp"
#include "cli/outputs.hpp"
#include "io/outputs/output_paths.hpp"
#include "io/pictures/scene_picture.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "io/snapshot.hpp"
#include "platform/console.hpp"
#include "platform/host.hpp"
#include "run/device_choice.hpp"
#include "run/device_trial.hpp"

namespace balls {
namespace {

constexpr std::string_view usage = R"(Bouncing balls, from three to millions, on OpenCL and OpenGL.

Usage:
  balls [SCENE] [COUNT] [options]                       open a window; H there shows the keys
  balls run [SCENE] [COUNT] (--time T | --steps K) ...  simulate without a window
  balls record [SCENE] [COUNT] [--seconds S] --output F render a film without a window
  balls trace SCENE [COUNT] [--event DIR]               run rays of light or neutrons to their end
  balls history DIR [DIR2]                              print an event's histories, or compare two
  balls scenes [NAME]                                   list the built-in scenes, or print one
  balls reference                                       list the keys of a scene, for files and for --set
  balls devices                                         list the OpenCL devices
  balls bench [SCENE] [COUNT]                           measure speed and accuracy
  balls validate [--full]                               check the physics against known values

COUNT is a number such as 1000, 1e6 or 2.5M. Units are metres, kilograms and seconds.
)";

using Text = std::string_view;
using Take = std::function<void(Text)>;

// A line for each flag, which the man page and the completion are made from. CLI11's own layout differs
// between its versions.
struct FlagLines : CLI::Formatter {
  std::string make_option(const CLI::Option* flag, bool isPositional) const override {
    const std::string name = "  " + make_option_name(flag, isPositional) + make_option_opts(flag);
    return fmt::format("{:{}}{}\n", name + " ", get_column_width(), make_option_desc(flag));
  }
};

// Declares flags, each with the commands that it means something to, or "" for all.
class Flags {
 public:
  Flags() {
    app_.set_help_flag();
    app_.allow_extras();
    app_.allow_windows_style_options(false);
  }

  void beginGroup(const std::string& title) { app_.option_defaults()->group(title); }

  // `form` is "--name VALUE", or else the names of a switch, which takes "true".
  void add(Text form, Text help, Text verbs, const Take& take) {
    const std::string name(form.substr(0, form.find(' ')));
    const auto parse = [=](const std::string& text) { inContext(name, [&] { take(text); }); };
    const auto turnOn = [=] { take("true"); };
    CLI::Option* option = name == form ? app_.add_flag_callback(name, turnOn)
                                       : app_.add_option_function<std::string>(name, parse);
    if (name != form) option->type_name(std::string(form.substr(name.size() + 1)));
    verbs_[option->description(std::string(help))->trigger_on_parse()->get_name()] = verbs;
  }

  // Returns the words that are not flags.
  std::vector<std::string> parse(const std::vector<std::string>& arguments) {
    try {
      app_.parse(
          std::vector<std::string>(arguments.rbegin(), arguments.rend() - (arguments.empty() ? 0 : 1)));
    } catch (const CLI::ParseError& error) {
      throw Error("{}. See balls --help", error.what());
    }
    Names names;
    for (const auto& [name, verbs] : verbs_) names.emplace_back(name);
    for (const std::string& word : app_.remaining()) {
      if (word.starts_with('-') && !toNumber(word))
        throw Error("there is no option {}.{}", word, suggestion(word, names));
    }
    return app_.remaining();
  }

  void requireRelevant(const std::string& verb) const {
    for (const auto& [name, verbs] : verbs_) {
      if (app_.count(name) == 0 || verbs.empty() || verbs.find(verb) != std::string::npos) continue;
      throw Error("{} does not apply to {}. See balls --help", name,
                  verb == "window" ? "the window" : "`balls " + verb + "`");
    }
  }

  /// Throws Error if one of these flags was given.
  void refuse(const Names& names, Text reason) const {
    for (const Text name : names) {
      if (app_.count(std::string(name)) > 0) throw Error("{} {}", name, reason);
    }
  }

  [[nodiscard]] std::string help() const {
    FlagLines formatter;
    formatter.column_width(28);
    return formatter.make_groups(&app_, CLI::AppFormatMode::Normal);
  }

 private:
  CLI::App app_;
  std::map<std::string, std::string> verbs_;
};

template <typename Target>
Take number(Target& target, double minimum, double maximum) {
  return [=, &target](Text text) { target = parseNumber(text, minimum, maximum); };
}

template <typename Target>
Take choiceOf(Target& target, const Names& names) {
  return [=, &target](Text text) { target = parseChoice<Target>(text, names); };
}

Take outputInto(std::filesystem::path& target) {
  return [&target](Text text) {
    if (text.empty()) throw Error("expected a name, but it is empty");
    if (text.starts_with("--") || text == "-")
      throw Error("expected a file's name, got '{0}'. If that is one, write ./{0}", text);
    if (!target.empty() && target != text)
      throw Error("it names both {} and {}, and can write only one", target.string(), text);
    target = text;
  };
}

Take turnsOn(bool& target) {
  return [&target](Text) { target = true; };
}

CheckpointInterval parseInterval(Text text) {
  for (const auto& [unit, seconds] : {std::pair<Text, double>{"min", 60}, {"h", 3600}}) {
    if (text.ends_with(unit))
      return {seconds * parseNumber(text.substr(0, text.size() - unit.size()), 1e-6, 1e6), true};
  }
  if (!toNumber(text))
    throw Error("expected simulated seconds as a plain number, or a real time such as 10min or 2h, got '{}'",
                text);
  return {parseNumber(text, 1e-12, 1e15)};
}

// A flag as a short form of --set TABLE.KEY. It has the name of the key, unless it is given another.
void declareKey(Flags& flags, Request& request, Text table, Text key, Text verbs, Text name = "") {
  Scene scene;
  const Field field = fieldAt(scene, table, key);
  const Text value = std::visit(
      Overloaded{[](bool* isOn) { return *isOn ? " BOOL" : ""; }, [](const Word&) { return " WORD"; },
                 [](glm::dvec2*) { return " WxH"; }, [](std::string*) { return " TEXT"; },
                 [](const Table&) { return " TABLE"; }, [](const auto&) { return " N"; }},
      field.member);
  const std::string allowed = allowedValues(field);
  const std::string help = fmt::format("{}{}{}{}{}", field.help, field.unit.empty() ? "" : ", in ",
                                       field.unit, allowed.empty() ? "" : ": ", allowed);
  flags.add(fmt::format("--{}{}", name.empty() ? key : name, value), help, verbs,
            [&request, path = fmt::format("{}.{}", table, key), isText = value == " TEXT"](Text typed) {
              const std::string text = isText ? quotedText(std::string(typed)) : std::string(typed);
              try {
                changed({}, Set(path, text));
              } catch (const Error& error) {
                throw Error("{}", Text(error.what()).substr(path.size() + 2));  // under the flag's own name
              }
              request.changes.values.emplace_back(path, text);
            });
}

void declareWorld(Flags& flags, Request& request) {
  const std::string withScene = "window record run bench trace scenes";
  flags.beginGroup("The world");
  for (const Field& field : Settings().fields()) {
    const bool isOfMethod =
        field.key == "dt" || field.key == "sleep" || field.key == "seed" || field.key == "partition";
    declareKey(flags, request, "world", field.key, isOfMethod ? withScene + " validate" : withScene);
  }
  const auto set = [&](Text text) {
    const std::size_t sign = text.find('=');
    if (sign == Text::npos) throw Error("expected KEY=VALUE, such as world.gravity=3, got '{}'", text);
    request.changes.values.emplace_back(text.substr(0, sign), text.substr(sign + 1));
  };
  flags.add("--set KEY=VALUE", "Change any key of the scene, as in components.drum.rotate=0.4; repeatable",
            withScene + " validate", set);
}

void declareRun(Flags& flags, Request& request) {
  const Text running = "window record run", timed = "window run bench trace", sampled = "window run";
  RunLength& length = request.length;
  flags.beginGroup("The run");
  flags.add("--time T", "Stop after exactly T simulated seconds", timed, number(length.time, 0, 1e15));
  flags.add("--steps K", "Stop after K steps", timed,
            [&](Text text) { length.steps = parseCount(text, UINT64_MAX - 1); });
  flags.add("--warmup T", "Simulate T seconds first, left out of all counts, averages and timings",
            "window run bench record trace", number(length.warmup, 0, 1e15));
  flags.add("--load FILE",
            "Take the balls from a table, .gsd, .xyz, LAMMPS dump or data file, or resume an .npz snapshot",
            running, [&](Text text) {
              if (text.empty()) throw Error("expected a name, but it is empty");
              if (!request.load.empty() && request.load != text)
                throw Error("it names both {} and {}, and can read only one", request.load.string(), text);
              request.load = text;
            });
  flags.add("--load-frame K", "Which frame of it, from 0; by default -1, the last", running, [&](Text text) {
    const bool fromEnd = text.starts_with('-');
    const auto number = static_cast<FrameNumber>(parseCount(text.substr(fromEnd ? 1 : 0), INT64_MAX));
    request.loadFrame = fromEnd ? -number : number;
  });
  flags.add("--save FILE", "At the end, write a .csv, .gsd, .xyz or .data, an .npz snapshot or a .toml scene",
            running, outputInto(request.save));
  flags.add("--contacts FILE", "At the end, write the contacts and their forces to a .csv or .npz file",
            running, outputInto(request.contacts));
  flags.add("--checkpoint-every T",
            "Also save the snapshot every T simulated seconds, or by the clock as in 10min or 2h; "
            "`balls run SNAPSHOT` then finishes a run that was stopped",
            "run", [&](Text text) { request.checkpoints = parseInterval(text); });
  flags.add("--log FILE", "Write the measurements to a CSV file", sampled, outputInto(request.series.log));
  flags.add("--quantities LIST", "The log's columns, such as 'energy, left.pressure', or all", sampled,
            [&](Text text) {
              if (splitAtCommas(text).empty()) throw Error("expected some quantities, or all");
              std::ranges::copy(splitAtCommas(text), std::back_inserter(request.series.quantities));
            });
  flags.add("--trajectory FILE", "Write the balls to a .gsd file, or to .xyz as extended XYZ", sampled,
            outputInto(request.series.trajectory));
  flags.add("--every T",
            "The interval of the log and the trajectory; by default a hundredth of --time, or else 0.1 s",
            sampled, number(length.every, 1e-12, 1e15));
  flags.add("--device N", "The OpenCL device, as `balls devices` numbers them",
            "window run record trace bench validate devices",
            [&](Text text) { request.device = parseCount(text, 1000); });
  flags.add("--json", "Print one JSON object on stdout", "", turnsOn(request.json));
}

void declareWindow(Flags& flags, Request& request) {
  const Text drawn = "window record";
  WindowOptions& options = request.window;
  flags.beginGroup("The window and films");
  flags.add("--resolution WxH", "The size in pixels", drawn, [&](Text text) {
    const glm::dvec2 size = parseSize(text, 1, 16384);
    options.resolution = glm::ivec2(size);
    if (glm::dvec2(*options.resolution) != size) throw Error("expected whole pixels, got '{}'", text);
  });
  flags.add("--draw MODE", "Draw balls of about a pixel as points (auto), or all as triangle fans (fans)",
            drawn, choiceOf(options.drawing, {"auto", "fans"}));
  flags.add("--sharing MODE", "Share the VBO between OpenCL and OpenGL: auto, on or off", drawn,
            choiceOf(options.sharing, {"auto", "on", "off"}));
  flags.add("--frames K", "Quit after K frames", "window",
            [&](Text text) { options.frames = parseCount(text, UINT64_MAX, 1); });
  flags.add("--screenshot FILE", "Save the last frame as a PNG", "window", outputInto(options.screenshot));
  for (const Text key : {"colour", "time-rate", "trails", "trail-length", "colour-map", "palette",
                         "background", "glow", "motion-blur", "caption", "counter", "zoom", "follow"})
    declareKey(flags, request, "view", key, drawn);
  for (const Text key : {"sound", "picture"}) declareKey(flags, request, "film", key, drawn);
  declareKey(flags, request, "film", "frame", "record");
  flags.add("--ui-scale S", "The size of text, in place of the display's scale", "window",
            number(options.uiScale, 0.5, 8));
  flags.add("--theme NAME", "dark or light", drawn, choiceOf(options.light, {"dark", "light"}));
  flags.add("--output FILE", "record: an .mp4, .webm or .gif film, or .png frames", "record",
            outputInto(request.output));
  flags.add("--seconds S", "record: the film's length, if not the scene's; 0 for one picture", "record",
            number(request.seconds, 0, 1e6));
  flags.add("--fps F", "record: frames a second, 60 by default; 50 at most in a GIF", "record",
            number(request.framesPerSecond, 1, 1000));
  flags.add("--paused", "Start paused", "window", turnsOn(options.paused));
  flags.add("--no-overlay", "Start with the panel hidden; record: leave out arrows and instruments", drawn,
            [&](Text) { options.overlay = false; });
}

void declareEvents(Flags& flags, Request& request) {
  const Text writing = "run trace", tracing = "run trace window record bench";
  flags.beginGroup("Rays and histories");
  flags.add("--event DIR", "Write every particle's history as NumPy files; a run's balls go in DIR/balls",
            writing, outputInto(request.event));
  flags.add("--records", "Add the step records to the event", writing, turnsOn(request.trace.records));
  flags.add("--hit-mask FLAGS", "A hit has all of these, such as 'SD|CK'; SD by default", writing,
            [&](Text text) { request.trace.hitMask = parseMask(text); });
  declareKey(flags, request, "rays", "bounces", tracing);
  declareKey(flags, request, "rays", "records", tracing, "max-records");
  flags.add("--chunk N", "Rays to trace at a time, which changes no result", "run trace bench",
            [&](Text text) { request.trace.chunk = parseCount(text, 1 << 24, 1); });
}

// Flags that a command takes, but that do nothing without another.
void requireEffect(const Flags& flags, const Request& request) {
  const std::string& verb = request.command;
  if (verb == "run" && request.event.empty()) {
    const Text reason = "needs --event DIR, since a run traces no rays without it";
    flags.refuse({"--hit-mask", "--chunk"}, reason);
    if (request.save.empty()) flags.refuse({"--bounces"}, reason);
  }
  if ((verb == "run" || verb == "trace" || verb == "bench") && !request.trace.records && request.save.empty())
    flags.refuse({"--max-records"}, "needs --event DIR and --records");
}

void takeWords(std::span<const std::string> words, Request& request) {
  if (!words.empty() && commands.contains(words.front())) {
    request.command = words.front();
    words = words.subspan(1);
  }
  const std::string& verb = request.command;
  if (verb == "history") return request.folders.assign(words.begin(), words.end());
  const bool takesScene = verb != "devices" && verb != "validate" && verb != "reference";
  for (const std::string& word : words) {
    const bool isCount = word.find_first_of("0123456789+-") == 0 && word.find(".toml") == std::string::npos &&
                         !Request::isToLoad(word) && !isPicturePath(word);
    if (!takesScene || (isCount ? request.count.has_value() : request.scene.has_value())) {
      throw Error("did not expect '{}'{}. See balls --help", word,
                  request.scene ? " after '" + *request.scene + "'" : "");
    }
    if (isCount) {
      request.count = inContext("the count", [&] { return parseCount(word, UINT64_MAX); });
    } else {
      request.takeSceneWord(word);
    }
  }
}

}  // namespace

DeviceInfo deviceFor(const Request& request, const Scene& scene) {
  const auto checking = [](const DeviceInfo& device, CheckedFeatures features) {
    if (stderrIsTerminal())
      tell("Building kernels for {} and checking it, which is done once\n", device.name);
    return passesInOwnProcess(device, features, programPath);
  };
  return workingDevice(request.device, featuresToCheck(scene), {checking, printWarning});
}

Scene requestedScene(const Request& request, const std::string& fallback) {
  const bool isShown = request.command == "window" || request.command == "record";
  Scene scene = sceneFor(request, fallback, [&]() -> std::uint64_t {
    if (!isShown) return 0;
    const DeviceInfo device = deviceFor(request);
    return device.isGpu ? tuningFor(device).shownBalls : 0;
  });
  for (const std::string& warning : scene.warnings) tell("{}\n", warning);
  scene.trust = request.trust;
  // A window with an end is a script's, and would wait for ever.
  const bool windowAsks = request.command == "window" && !request.length.ends() && !request.window.frames;
  if (!windowAsks && request.command != "scenes") admitAllKernels(scene);
  return scene;
}

Request parseCommandLine(const std::vector<std::string>& arguments) {
  Request request;
  bool help = false;
  bool version = false;
  bool trustsKernels = false;
  Flags flags;
  declareWorld(flags, request);
  declareRun(flags, request);
  declareWindow(flags, request);
  declareEvents(flags, request);
  flags.beginGroup("Other");
  flags.add("--trust-kernels",
            "Run the scene's own kernels without asking, this time. They are programs with your rights",
            "window run record trace bench", turnsOn(trustsKernels));
  flags.add("--full", "validate: add the slow checks", "validate", turnsOn(request.full));
  flags.add("--only NAME", "validate: run only the checks whose name starts so", "validate",
            [&](Text text) { request.only = text; });
  flags.add("--version", "Print the version", "", turnsOn(version));
  flags.add("-h,--help", "Print this help", "", turnsOn(help));

  takeWords(flags.parse(arguments), request);
  request.window.snapshot = isSnapshotPath(request.save)   ? request.save
                            : isSnapshotPath(request.load) ? request.load
                                                           : "";
  request.window.savesAtEnd = isSnapshotPath(request.save) || endingOf(request.save) == ".toml";
  if (help || version) {
    request.command = help ? "help" : "version";
  } else {
    flags.requireRelevant(request.command);
  }
  requireEffect(flags, request);
  request.series.keepsEarlier = isSnapshotPath(request.load);
  request.trust = std::make_shared<KernelTrust>(trustsKernels);
  if (canAskInTerminal()) request.trust->ask = askInTerminal;
  request.helpText = fmt::format("{}SCENE is a .toml file, or one of: {}.\n{}", usage,
                                 fmt::join(builtInSceneNames(), ", "), flags.help());
  return request;
}

}  // namespace balls
