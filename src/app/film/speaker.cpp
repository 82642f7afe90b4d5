#include "app/film/speaker.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "core/error.hpp"
#include "platform/console.hpp"

namespace balls {
namespace {

constexpr double inHand = 0.025;  // s, for a frame that comes late

}  // namespace

Speaker::Speaker() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  const SDL_AudioSpec form{.freq = sampleRate, .format = AUDIO_F32SYS, .channels = 2, .samples = 512};
  // ALSA prints a page about a missing card.
  withoutStderr([&] {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) device_ = SDL_OpenAudioDevice(nullptr, 0, &form, nullptr, 0);
  });
  if (device_ == 0) {
    const std::string reason = SDL_GetError();
    SDL_Quit();
    throw Error("there is no audio device, so the window is silent ({})", reason);
  }
  SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
  SDL_CloseAudioDevice(device_);
  SDL_Quit();
}

double Speaker::queued() const {
  return SDL_GetQueuedAudioSize(device_) / (double{sampleRate} * sizeof(glm::vec2));
}

std::size_t Speaker::samplesFor(double seconds) const {
  return static_cast<std::size_t>(
      sampleRate * (seconds + std::clamp(0.05 * (inHand - queued()), -0.02 * seconds, 0.02 * seconds)));
}

void Speaker::play(const Samples& samples) const {
  const auto queue = [&](const Samples& own) {
    SDL_QueueAudio(device_, own.data(), static_cast<Uint32>(own.size() * sizeof(glm::vec2)));
  };
  // After a stall there is nothing left, or far too much.
  if (queued() > 0.25) SDL_ClearQueuedAudio(device_);
  if (queued() == 0) queue(Samples(static_cast<std::size_t>(inHand * sampleRate)));
  queue(samples);
}

}  // namespace balls
