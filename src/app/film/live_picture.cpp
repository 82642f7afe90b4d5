#include "app/film/live_picture.hpp"

namespace balls {

bool LivePicture::prepare(Workspace& space, Buffer<std::uint32_t>& tints, double budget) {
  const Session& session = space.session;
  const FilmSettings& film = session.scene().film;
  Device& device = *session.system().device;
  // An edit spoils the picture, until the scene next plays from its start.
  const bool isEdited =
      session.simulation().steps() == 0 && !space.playback.paused && revision_ != session.progress().revision;
  if (std::exchange(picture_, {space.documents, film.picture}) != picture_ || isEdited) {
    revision_ = session.progress().revision;
    rehearsal_.reset();
    tints = {};
    if (!film.picture.empty())
      rehearsal_.emplace(device, session.startingScene(), session.length().warmup, film.seconds.value_or(10));
  }
  if (!rehearsal_) return true;
  try {
    space.note(fmt::format("A first run, for the picture: t = {:.3g} s", rehearsal_->time()), 0.5);
    if (!rehearsal_->advance(std::max(budget, 0.1))) return false;
    tints = {device, rehearsal_->tints()};
  } catch (const Error&) {
    rehearsal_.reset();
    throw;
  }
  rehearsal_.reset();
  return true;
}

}  // namespace balls
