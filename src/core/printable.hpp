// Text from a file or a name, made safe to show. A control character could otherwise steer a terminal, hide
// what stands beside it, or end a header's line.
#pragma once

#include <string>
#include <string_view>

namespace balls {

/// With a space for each control character but line feeds and tabs, and for each mark that reorders text.
std::string printable(std::string_view text);

/// And for those two as well.
std::string onOneLine(std::string_view text);

}  // namespace balls
