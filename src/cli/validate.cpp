#include "cli/commands.hpp"
namespace balls { int validateCommand(const Request&) { return 1; } }
