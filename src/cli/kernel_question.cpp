#include "cli/kernel_question.hpp"

#include <sstream>

#include "platform/console.hpp"

namespace balls {

Consent askInTerminal(const KernelQuestion& question) {
  for (const UserKernel& kernel : question.kernels) {
    tell("\n{} has a kernel of its own, {}:\n\n", question.scene, kernel.file);
    std::istringstream lines(kernel.source);
    int number = 0;
    for (std::string line; std::getline(lines, line);) tell("{:>5} | {}\n", ++number, line);
  }
  tell("\n{}\n  y  run it this time\n  t  run it, and remember this text\n", KernelQuestion::risk);
  std::vector<std::string> folders(question.folders.size());
  std::ranges::transform(question.folders, folders.begin(),
                         [](const auto& own) { return onOneLine(own.string()); });
  if (!folders.empty()) tell("  f  run it, and from now on any kernel in {}\n", fmt::join(folders, " and "));
  tell("  n  do not run it (the default)\nYour answer: ");
  const std::string answer = lowerCase(trimmed(answerFromTerminal()));
  if (answer == "y" || answer == "yes") return Consent::once;
  if (answer == "t") return Consent::text;
  return answer == "f" && !folders.empty() ? Consent::folder : Consent::none;
}

}  // namespace balls
