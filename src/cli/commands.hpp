// Each command prints its own result, and returns the program's exit status.
#pragma once

#include "cli/printing.hpp"
#include "cli/request.hpp"

namespace balls {

int windowCommand(const Request& request);
int runCommand(const Request& request);
int devicesCommand(const Request& request);
int scenesCommand(const Request& request);
int recordCommand(const Request& request);
int traceCommand(const Request& request);
int historyCommand(const Request& request);
int benchCommand(const Request& request);
int validateCommand(const Request& request);
/// Those that only print a text.
int textCommand(const Request& request);

inline const std::map<std::string_view, int (*)(const Request&)> commands{
    {"window", windowCommand},   {"run", runCommand},         {"record", recordCommand},
    {"trace", traceCommand},     {"history", historyCommand}, {"scenes", scenesCommand},
    {"devices", devicesCommand}, {"bench", benchCommand},     {"validate", validateCommand},
    {"reference", textCommand},  {"version", textCommand},    {"help", textCommand}};

}  // namespace balls
